package org.slurmtwin.study.vary;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;

/**
 * Keeps gres.conf in step with a what-if that changes nodes' GPUs. Slurm drains a node whose device
 * files are fewer than its GPUs, which is not what "what if they had eight?" asks.
 */
final class GpuFiles {
  private static final String FILE = "gres.conf";
  private static final Pattern NODES = Pattern.compile("(?i)\\bNodeName\\s*=\\s*\"?([^\\s\"]+)\"?");
  private static final Pattern GPU_LINE =
      Pattern.compile("(?im)^(?=[^#\\n]*\\bName\\s*=\\s*gpu\\b)(?=[^#\\n]*Files?\\s*=).*\\R?");

  private GpuFiles() {}

  static void follow(Draft draft, Cluster before) {
    Map<String, List<Gres>> old = new HashMap<>();
    before.nodes().forEach(node -> old.put(node.name(), gpusOf(node)));
    Map<List<Gres>, List<String>> changed = new LinkedHashMap<>();
    List<String> others = new ArrayList<>();
    for (Node node : draft.cluster().nodes()) {
      List<Gres> gpus = gpusOf(node);
      if (!gpus.equals(old.getOrDefault(node.name(), gpus))) {
        changed.computeIfAbsent(gpus, same -> new ArrayList<>()).add(node.name());
      } else if (!gpus.isEmpty()) {
        others.add(node.name());
      }
    }
    String text = changed.isEmpty() ? "" : draft.files().getOrDefault(FILE, "");
    if (!GPU_LINE.matcher(text).find()) {
      return;
    }
    Hostlist gone = Hostlist.of(changed.values().stream().flatMap(List::stream).toList());
    var edited =
        new StringBuilder(
            GPU_LINE
                .matcher(text.stripTrailing() + "\n")
                .replaceAll(
                    line ->
                        Matcher.quoteReplacement(
                            without(line.group(), gone, Hostlist.of(others)))));
    changed.forEach((gpus, nodes) -> describe(Hostlist.of(nodes), gpus, edited));
    Map<String, String> files = new TreeMap<>(draft.files());
    files.put(FILE, edited.toString());
    draft.write(files);
  }

  /** A line that names no nodes holds for all, and is narrowed to the {@code others}. */
  private static String without(String line, Hostlist gone, Hostlist others) {
    Matcher named = NODES.matcher(line);
    if (!named.find()) {
      return others.isEmpty() ? "" : "NodeName=" + others + " " + line;
    }
    Hostlist left = Hostlist.parse(named.group(1)).minus(gone);
    return left.isEmpty() ? "" : named.replaceFirst(Matcher.quoteReplacement("NodeName=" + left));
  }

  private static void describe(Hostlist nodes, List<Gres> gpus, StringBuilder text) {
    long first = 0;
    for (Gres gpu : gpus) {
      long last = first + gpu.count() - 1;
      text.append("NodeName=" + nodes + " Name=gpu")
          .append(gpu.type().isEmpty() ? "" : " Type=" + gpu.type())
          .append(" File=/dev/nvidia" + (first == last ? first : "[" + first + "-" + last + "]"))
          .append('\n');
      first = last + 1;
    }
  }

  private static List<Gres> gpusOf(Node node) {
    return node.spec().gres().stream().filter(gres -> gres.isGpu() && gres.count() > 0).toList();
  }
}
