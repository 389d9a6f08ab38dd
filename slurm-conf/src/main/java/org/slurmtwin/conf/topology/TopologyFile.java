package org.slurmtwin.conf.topology;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.BlockTopology.Block;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;

/**
 * The content of a topology.conf or a topology.yaml, to convert or to edit.
 *
 * @param topologies the cluster's default first
 */
public record TopologyFile(boolean isYaml, List<Topology> topologies) {
  private static final int MAX_FAULTS = 20;
  private static final int MOST_NAME_CHARACTERS = 32 << 20;
  private static final int FIRST_CHARACTERS = 1 << 20;
  private static final Pattern YAML_ENTRY =
      Pattern.compile("(?m)^[\\h\\[{-]*+\"?topology\"?\\h*+:");
  private static final Pattern UNKNOWN_KIND =
      Pattern.compile("(?m)^[^#\\n]*?(?<![\\w-])(?:rings|toruses)\"?\\h*+:");
  private static final Pattern NOT_CARRIED =
      Pattern.compile("(?i)#(?! Needs TopologyPlugin=)|\\bLinkSpeed\\h*+=|\\balpha_step_rank\\b");

  public TopologyFile {
    topologies = List.copyOf(topologies);
    checkArgument(!topologies.isEmpty(), "a topology file needs a topology");
  }

  /**
   * Reads either format as the newest Slurm does, so that it can be written for any release.
   *
   * @throws InputException if Slurm would refuse it, or a node is in two blocks, which Slurm lets
   *     pass
   */
  public static TopologyFile read(String fileName, String written) {
    String text = written.startsWith("\uFEFF") ? written.substring(1) : written;
    boolean yaml =
        hasYamlName(fileName)
            || YAML_ENTRY.matcher(text).region(0, Math.min(text.length(), FIRST_CHARACTERS)).find();
    List<Topology> topologies =
        yaml
            ? TopologyFiles.parseYaml(fileName, text, SlurmVersion.NEWEST)
            : List.of(TopologyFiles.parseConf(fileName, text, SlurmVersion.NEWEST));
    requireModestNames(topologies, fileName);
    List<Diagnostic> faults = new ArrayList<>();
    // The reader takes these as flat, and writing that back would lose them.
    locate(fileName, text, UNKNOWN_KIND)
        .ifPresent(
            where ->
                faults.add(
                    Diagnostic.fatal(
                        "not-modelled",
                        where,
                        "rings and tori cannot be converted, drawn or edited",
                        "work on a copy without this topology")));
    for (Topology topology : topologies) {
      if (topology instanceof BlockTopology blocks) {
        findSharedNodes(blocks, fileName, text, faults);
      }
    }
    InputException.throwIfFatal(faults);
    return new TopologyFile(yaml, topologies);
  }

  /** A short hostlist with several ranges, such as {@code a[1-999]b[1-999]}, can fill the heap. */
  private static void requireModestNames(List<Topology> topologies, String fileName) {
    long characters = 0;
    for (Topology topology : topologies) {
      for (Hostlist nodes : topology.units().values()) {
        for (String name : nodes.names()) {
          characters += name.length();
          if (characters > MOST_NAME_CHARACTERS) {
            throw new InputException(
                Diagnostic.fatal(
                    "too-large",
                    Origin.ofFile(fileName),
                    "written out, its nodes' names take more than 32 MiB",
                    "look for a wrong range in its hostlists"));
          }
        }
      }
    }
  }

  public static boolean hasYamlName(String fileName) {
    String name = Ascii.toLowerCase(fileName);
    return name.endsWith(".yaml") || name.endsWith(".yml");
  }

  /**
   * Returns the next text of a file that was edited. The comments, LinkSpeed and alpha_step_rank of
   * its old text, which is in the same format, stay with their switch, block or topology.
   *
   * @throws InputException if the release would refuse it
   */
  public String rewrite(String oldText, SlurmVersion version) {
    return SiteAnnotations.carryOver(
        oldText,
        isYaml
            ? TopologyWriter.yaml(topologies, version)
            : TopologyWriter.conf(choose(""), version));
  }

  /** Warns if the text has something that converting it to the other format would lose. */
  public static Optional<Diagnostic> losses(String fileName, String text) {
    return locate(fileName, text, NOT_CARRIED)
        .map(
            origin ->
                Diagnostic.warning(
                    "not-carried-over",
                    origin,
                    "comments, LinkSpeed and alpha_step_rank are not converted",
                    "copy those that you need into the new file"));
  }

  /** Returns the topology of that name. A topology.conf has one, which answers to any name. */
  public Optional<Topology> find(String name) {
    return topologies.stream().filter(each -> !isYaml || each.name().equals(name)).findFirst();
  }

  /**
   * Returns the topology of that name, or with an empty name the only one.
   *
   * @throws InputException if there is none, or a choice
   */
  public Topology choose(String name) {
    if (name.isEmpty() && topologies.size() == 1) {
      return topologies.get(0);
    }
    String known = topologies.stream().map(Topology::name).collect(Collectors.joining(", "));
    String fault = name.isEmpty() ? "there are several topologies" : "no topology is named " + name;
    return find(name)
        .orElseThrow(
            () ->
                new InputException(
                    Diagnostic.fatal(
                        "which-topology", null, fault, "name one of " + known + " with --name")));
  }

  /** Replaces the topology of the same name, or adds this one at the end. */
  public TopologyFile with(Topology topology) {
    List<Topology> all = new ArrayList<>(topologies);
    find(topology.name())
        .ifPresentOrElse(old -> all.set(all.indexOf(old), topology), () -> all.add(topology));
    return new TopologyFile(isYaml, all);
  }

  /** Returns the lines that go, after {@code -}, and those that come, after {@code +}. */
  public List<String> diff(TopologyFile newer) {
    Set<String> before = lines();
    Set<String> after = newer.lines();
    List<String> diff = new ArrayList<>();
    before.stream().filter(line -> !after.contains(line)).forEach(line -> diff.add("-" + line));
    after.stream().filter(line -> !before.contains(line)).forEach(line -> diff.add("+" + line));
    return diff;
  }

  /** In topology.conf's notation for both formats, since it has a switch or block on one line. */
  private Set<String> lines() {
    Set<String> lines = new LinkedHashSet<>();
    for (Topology topology : topologies) {
      String owner = isYaml ? topology.name() + ": " : "";
      TopologyWriter.confLines(topology).forEach(line -> lines.add(owner + line));
    }
    return lines;
  }

  private static void findSharedNodes(
      BlockTopology topology, String fileName, String text, List<Diagnostic> faults) {
    Hostlist all = Hostlist.concat(topology.units().values());
    if (all.distinct().size() == all.size()) {
      return;
    }
    Map<String, Block> owners = new HashMap<>();
    for (Block block : topology.blocks()) {
      for (String node : block.nodes().names()) {
        Block first = owners.putIfAbsent(node, block);
        if (first != null && !first.name().equals(block.name())) {
          String name =
              "(?m)^[^#\\n]*?(?i:BlockName\\h*=|block\"?:)\\h*['\"]?"
                  + Pattern.quote(block.name())
                  + "(?![\\w.-])";
          faults.add(
              Diagnostic.fatal(
                  "node-in-two-blocks",
                  locate(fileName, text, Pattern.compile(name)).orElse(Origin.ofFile(fileName)),
                  node + " is in both " + first.name() + " and " + block.name(),
                  "remove it from one"));
          break;
        }
      }
      if (faults.size() >= MAX_FAULTS) {
        return;
      }
    }
  }

  private static Optional<Origin> locate(String fileName, String text, Pattern pattern) {
    var found = pattern.matcher(text);
    return found.find()
        ? Optional.of(SourceText.of(fileName, text).span(found.start(), found.end()).origin())
        : Optional.empty();
  }
}
