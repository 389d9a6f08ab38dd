package org.slurmtwin.benchmarks.sites;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import java.io.IOException;

/** The parts that the sites' files share. */
final class SiteFiles {
  static final String JOBS_HEADER = "name,submit,runtime,user,options\n";

  private SiteFiles() {}

  static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource("sites/" + name), UTF_8);
  }

  /** Returns a topology.conf of two tiers. Nodes are given by prefix and count, numbered from 1. */
  static String tree(ImmutableMap<String, Integer> nodes, int nodesPerLeaf) {
    var conf = new StringBuilder();
    int leaves = 0;
    for (var group : nodes.entrySet()) {
      for (int first = 1; first <= group.getValue(); first += nodesPerLeaf) {
        int last = Math.min(group.getValue(), first + nodesPerLeaf - 1);
        conf.append(
            "SwitchName=l%s Nodes=%s[%s-%s]\n".formatted(leaves++, group.getKey(), first, last));
      }
    }
    return conf + "SwitchName=top Switches=l[0-" + (leaves - 1) + "]\n";
  }
}
