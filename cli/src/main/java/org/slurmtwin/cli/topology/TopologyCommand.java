package org.slurmtwin.cli.topology;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.topology.TopologyFile;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Topology;
import org.slurmtwin.topology.discover.BlockRules;
import org.slurmtwin.topology.discover.Discovered;
import org.slurmtwin.topology.edit.StableNames;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Computes a topology from collected data. The flags are azslurm's, and then some. */
@Command(
    name = "topology",
    description = "Compute a tree or block topology from scale sets, a fabric or NVLink domains.",
    sortOptions = false,
    subcommands = {
      TopologyConvertCommand.class,
      TopologyConvertCommand.Draw.class,
      TopologyUpdateCommand.class,
      TopologyPruneCommand.class
    },
    footer = {
      "",
      "Examples:",
      "  slurmtwin topology -f --input examples/topology/fabric",
      "  slurmtwin topology -n -s 18 --input examples/topology/nvlink -o topology.conf"
    })
public final class TopologyCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec spec;

  @Mixin private final TopologySource source = new TopologySource();

  @Option(
      names = {"-t", "--tree"},
      description = "Make a tree: the default, except with -n.")
  private boolean tree;

  @Option(
      names = {"-b", "--block"},
      description = "Make blocks. Not with -f.")
  private boolean block;

  @Option(
      names = {"-s", "--block_size", "--block-size"},
      paramLabel = "N",
      description =
          "Leave out blocks of fewer nodes, and write BlockSizes=N. Default: the size of the smallest block.")
  private @Nullable Integer minimumGiven;

  @Option(
      names = "--block-sizes",
      paramLabel = "auto|N,N...",
      description = "Write these BlockSizes instead; auto doubles the smallest block.")
  private @Nullable String sizes;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The topology's name in topology.yaml. Default: the partition's.")
  private String name = "";

  @Option(
      names = "--update",
      paramLabel = "FILE",
      description = "Keep the names, order, sizes and other topologies of this earlier file.")
  private @Nullable Path earlier;

  @Mixin private final TopologyOutput output = new TopologyOutput();
  @Mixin private final TopologyChangeOptions change = new TopologyChangeOptions();

  @Override
  public Integer call() throws IOException {
    require(!(tree && block), "choose one of --tree and --block");
    source.check(spec, tree, block);
    boolean blocks = block || source.isNvlink();
    require(blocks || sizes == null, "--block-sizes needs --block or --use_nvlink_domain");
    require(earlier != null || !change.isAsked(), "--diff and --scontrol need --update FILE");
    String wanted = name.isEmpty() ? source.partition() : name;
    String chosen = wanted.isEmpty() ? Topology.DEFAULT_NAME : wanted;
    TopologyFile before = earlier == null ? null : output.readToEdit(earlier);
    Topology old =
        before == null
            ? null
            : wanted.isEmpty() ? before.choose("") : before.find(wanted).orElse(null);
    Discovered<? extends Topology> found =
        blocks ? source.blocks(chosen, rules(old), output) : source.tree(chosen, output);
    if (minimumGiven == null && sizes == null && !(old instanceof BlockTopology)) {
      found = withSizeOfSmallestBlock(found);
    }
    output.warn(found.warnings());
    Topology next = old == null ? found.topology() : StableNames.carryOver(old, found.topology());
    if (before == null) {
      output.emit(new TopologyFile(false, List.of(next)));
    } else {
      change.emit(before, before.with(next), output);
    }
    return 0;
  }

  /** Options before a subcommand's name are this command's, and would be dropped in silence. */
  static void refuseEarlyOptions(CommandSpec subcommand) {
    if (!subcommand.commandLine().getParent().getParseResult().matchedOptions().isEmpty()) {
      throw new ParameterException(
          subcommand.commandLine(), "put the options after '" + subcommand.name() + "'");
    }
  }

  /**
   * With BlockSizes=1, Slurm spreads a job over racks although it fits one. The smallest block's
   * size is the largest that every release accepts without leaving a node out.
   */
  private Discovered<? extends Topology> withSizeOfSmallestBlock(
      Discovered<? extends Topology> found) {
    if (!(found.topology() instanceof BlockTopology all)) {
      return found;
    }
    int smallest = all.blocks().stream().mapToInt(each -> each.nodes().size()).min().orElseThrow();
    Discovered<BlockTopology> sized =
        BlockRules.ofMinimum(smallest, output.version()).apply(all.name(), all.blocks());
    List<Diagnostic> warnings = new ArrayList<>(found.warnings());
    warnings.removeIf(warning -> warning.rule().equals("jobs-span-blocks"));
    warnings.addAll(sized.warnings());
    return new Discovered<>(sized.topology(), warnings);
  }

  private BlockRules rules(@Nullable Topology old) {
    int minimum = minimumGiven == null ? 1 : minimumGiven;
    if (minimumGiven == null && sizes == null && old instanceof BlockTopology kept) {
      return new BlockRules(minimum, kept.effectiveSizes(), output.version());
    }
    try {
      if (sizes == null) {
        return BlockRules.ofMinimum(minimum, output.version());
      }
      List<Integer> listed =
          sizes.equalsIgnoreCase("auto")
              ? List.of()
              : Splitter.on(',').trimResults().splitToStream(sizes).map(Integer::valueOf).toList();
      return new BlockRules(minimum, listed, output.version());
    } catch (NumberFormatException e) {
      throw new ParameterException(
          spec.commandLine(), "--block-sizes takes auto, or numbers such as 18,36", e);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new ParameterException(spec.commandLine(), otherwise);
    }
  }
}
