package org.slurmtwin.topology.discover;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.BlockTopology.Block;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/**
 * Which blocks to keep, and which BlockSizes to give them.
 *
 * @param minimum a block with fewer nodes is left out
 * @param sizes BlockSizes; if empty, the smallest block kept, doubled as often as the blocks allow
 * @param version a block below the first size is also left out if this release would refuse it
 */
public record BlockRules(int minimum, List<Integer> sizes, SlurmVersion version) {
  public BlockRules {
    sizes = List.copyOf(sizes);
    checkArgument(minimum > 0, "the minimum block size must be 1 or more, not %s", minimum);
    for (int i = 0; i < sizes.size(); i++) {
      int size = sizes.get(i);
      int before = sizes.get(Math.max(0, i - 1));
      checkArgument(
          size > 0
              && (i == 0 || size > before)
              && size % before == 0
              && Integer.bitCount(size / before) == 1,
          "each block size must be the one before times 2, 4, 8 or so on, as in 18,36,72");
    }
  }

  /** Returns azslurm's rules, where the minimum is also the only size. */
  public static BlockRules ofMinimum(int minimum, SlurmVersion version) {
    return new BlockRules(minimum, List.of(minimum), version);
  }

  /**
   * Applies the rules to blocks, which keep their order.
   *
   * @throws InputException if no block is left
   */
  public Discovered<BlockTopology> apply(String name, List<Block> blocks) {
    List<Integer> chosen = sizes.isEmpty() ? automaticSizes(blocks) : sizes;
    int base = chosen.get(0);
    int needed =
        version.has(Behavior.TOPOLOGY_TAKES_EMPTY_UNITS) ? minimum : Math.max(minimum, base);
    String why =
        needed == minimum
            ? "the minimum is " + minimum
            : "Slurm " + version + " refuses a block below the first of BlockSizes, " + base;
    List<Block> kept = new ArrayList<>();
    List<Diagnostic> warnings = new ArrayList<>();
    int largest = 0;
    for (Block block : blocks) {
      int size = block.nodes().size();
      largest = Math.max(largest, size);
      if (size >= needed) {
        kept.add(block);
      } else if (size > 0) {
        String nodes = size + (size == 1 ? " node (" : " nodes (") + Hosts.shown(block.nodes());
        warnings.add(
            Diagnostic.warning(
                "block-left-out",
                null,
                block.name() + " is left out: it has " + nodes + "), and " + why,
                "add nodes to it, give these up, or lower the size"));
      }
    }
    if (kept.isEmpty()) {
      throw new InputException(
          Diagnostic.fatal(
              "no-block",
              null,
              "no block is left: the largest has " + largest + " nodes, and " + why,
              "add nodes, or lower the size"));
    }
    if (base == 1 && largest > 1 && kept.size() > 1) {
      warnings.add(
          Diagnostic.warning(
              "jobs-span-blocks",
              null,
              "with BlockSizes=1, a job that would fit one rack or scale set may span several",
              "give the size of a whole one, as in -s " + largest));
    }
    return new Discovered<>(new BlockTopology(name, kept, chosen), warnings);
  }

  private List<Integer> automaticSizes(List<Block> blocks) {
    var real =
        blocks.stream()
            .filter(block -> !block.name().equals(Domains.UNKNOWN))
            .mapToInt(block -> block.nodes().size())
            .filter(size -> size >= minimum)
            .summaryStatistics();
    List<Integer> doubling = new ArrayList<>();
    for (int count = 1; count <= real.getCount(); count *= 2) {
      doubling.add(real.getMin() * count);
    }
    return doubling.isEmpty() ? List.of(minimum) : doubling;
  }
}
