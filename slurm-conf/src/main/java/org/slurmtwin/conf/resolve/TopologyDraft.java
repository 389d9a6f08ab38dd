package org.slurmtwin.conf.resolve;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Hostlist;

/**
 * A topology as written, in either kind of file.
 *
 * @param sizes BlockSizes, as written
 */
public record TopologyDraft(
    String name, Kind kind, Span span, List<Unit> units, List<String> sizes, Span sizesSpan) {

  /** Rings and tori are not modelled. OTHER stands for tori, which are not read either. */
  public enum Kind {
    FLAT,
    TREE,
    BLOCK,
    RING,
    OTHER
  }

  /**
   * A switch, a block or a ring.
   *
   * @param nodesSpan where its nodes are written, or null if it gives none
   * @param childrenSpan likewise for its switches
   */
  public record Unit(
      String name,
      Span span,
      Hostlist nodes,
      @Nullable Span nodesSpan,
      List<String> children,
      @Nullable Span childrenSpan) {

    public Span nodesOrName() {
      return nodesSpan == null ? span : nodesSpan;
    }

    Span childrenOrName() {
      return childrenSpan == null ? span : childrenSpan;
    }

    Unit withChildren(List<String> changed) {
      return new Unit(name, span, nodes, nodesSpan, changed, childrenSpan);
    }

    Unit withNodes(Hostlist changed) {
      return new Unit(name, span, changed, nodesSpan, children, childrenSpan);
    }
  }

  TopologyDraft withUnits(List<Unit> changed) {
    return new TopologyDraft(name, kind, span, changed, sizes, sizesSpan);
  }
}
