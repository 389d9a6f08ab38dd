package org.slurmtwin.live.cloud.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.internal.Names;

/**
 * An entry under {@code arrays}, in the words of a scenario's. CycleCloud knows its own arrays, and
 * takes only the fallbacks.
 */
record ArraySettings(
    String name,
    Tree keys,
    Hostlist nodes,
    Choice usual,
    List<Choice> fallbacks,
    OptionalLong maxCount) {
  /** A size at one of its two prices. An empty size stands for the array's usual one. */
  record Choice(String size, boolean spot) {
    String sizeOr(String usual) {
      return size.isEmpty() ? usual : size;
    }
  }

  static ArraySettings read(String name, Tree keys, boolean whole, Findings findings) {
    keys.allowOnly(
        "the array " + name,
        whole ? List.of("nodes", "size", "spot", "fallback", "max_count") : List.of("fallback"),
        findings);
    List<Choice> fallbacks = new ArrayList<>();
    for (Tree item : keys.get("fallback").oneOrMany()) {
      String size = item.text().replaceFirst(" spot$", "");
      checkName(size, item, findings);
      fallbacks.add(new Choice(size.equals("regular") ? "" : size, !size.equals(item.text())));
    }
    Hostlist nodes = Hostlist.EMPTY;
    if (whole) {
      checkName(name, keys, findings);
      checkName(keys.get("size").text(), keys.get("size"), findings);
      nodes = nodes(name, keys.get("nodes"), findings);
    }
    return new ArraySettings(
        name,
        keys,
        nodes,
        new Choice(
            keys.get("size").text(), AutoscaleConfig.flag(keys.get("spot"), false, findings)),
        fallbacks,
        keys.get("max_count").whole("max_count", 0, CloudCluster.MAX_NODES, findings));
  }

  private static Hostlist nodes(String name, Tree value, Findings findings) {
    try {
      Hostlist nodes = Hostlist.parse(value.text());
      checkArgument(
          !nodes.isEmpty() && nodes.size() <= CloudCluster.MAX_NODES,
          "%s needs 1 to %s nodes",
          name,
          CloudCluster.MAX_NODES);
      return nodes;
    } catch (IllegalArgumentException e) {
      findings.fatal(
          "bad-value",
          value.place(),
          Texts.cause(e),
          "write a hostlist, as in \"nodes\": \"n[1-16]\"");
      return Hostlist.EMPTY;
    }
  }

  private static void checkName(String name, Tree where, Findings findings) {
    if (!Names.isSafe(name)) {
      findings.fatal(
          "bad-name",
          where.place(),
          name.isEmpty() ? "a size is missing" : "'" + name + "' cannot name an array or a size",
          "give a name of " + Names.RULE);
    }
  }

  static void refuseOverlaps(Collection<ArraySettings> arrays, Findings findings) {
    Hostlist taken = Hostlist.EMPTY;
    for (ArraySettings array : arrays) {
      Hostlist twice = taken.intersect(array.nodes);
      if (!twice.isEmpty()) {
        findings.fatal(
            "bad-value",
            array.keys.get("nodes").place(),
            twice + " is in two arrays",
            "keep each node in one");
      }
      taken = taken.union(array.nodes);
    }
  }
}
