package org.slurmtwin.topology.placement.request;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.PartitionRules;

/** A job's {@code --constraint}, as sets of nodes. Operators bind from left to right. */
public final class Constraint {
  private static final int MAX_NESTING = 32;

  /** So many of the job's nodes must be among these: {@code a*2}. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Quota(long[] nodes, int count) {}

  /** The nodes that the job may use at all. */
  public final long[] allowed;

  /** The job must lie wholly within one of these, tried in order: {@code [a|b]}. */
  public final List<long[]> alternatives = new ArrayList<>();

  public final List<Quota> quotas = new ArrayList<>();

  private final String text;
  private final long[] everyNode;
  private final Function<String, long[]> withFeature;
  private int at;
  private boolean valid = true;

  private Constraint(String text, long[] everyNode, Function<String, long[]> withFeature) {
    this.text = text;
    this.everyNode = everyNode;
    this.withFeature = withFeature;
    allowed = text.isEmpty() ? everyNode : expression(0, false);
    // Only brackets let a count stand beside another feature.
    valid &=
        quotas.isEmpty() || text.contains("[") || text.matches("(\\([^()]*\\)|[^&|,]*)\\*\\d+");
  }

  /** Returns nothing if the text is malformed or names a feature that no node has. */
  public static Optional<Constraint> parse(
      String text, long[] everyNode, Function<String, long[]> withFeature) {
    var constraint = new Constraint(text, everyNode, withFeature);
    return constraint.valid && constraint.at == text.length()
        ? Optional.of(constraint)
        : Optional.empty();
  }

  public boolean onlyFilters() {
    return alternatives.isEmpty() && quotas.isEmpty();
  }

  private long[] expression(int depth, boolean bracketed) {
    long[] result = null;
    boolean or = false;
    List<long[]> choices = new ArrayList<>();
    do {
      long[] nodes = term(depth, bracketed);
      int count = count();
      if (count > 0) {
        quotas.add(new Quota(nodes, count));
      }
      // Outside brackets, a counted feature leaves the job's other nodes free.
      long[] operand = count > 0 && !bracketed ? everyNode : nodes;
      result = combine(result, operand, or || (count > 0 && bracketed));
      if (or || choices.isEmpty()) {
        choices.add(nodes.clone());
      } else {
        Bits.retainAll(choices.get(choices.size() - 1), nodes);
      }
      or = accept('|');
    } while (valid && (or || accept('&') || accept(',')));
    if (bracketed && choices.size() > 1) {
      valid &= alternatives.isEmpty();
      alternatives.addAll(choices);
    }
    return result;
  }

  private static long[] combine(long @Nullable [] left, long[] right, boolean or) {
    if (left == null) {
      return right.clone();
    }
    if (or) {
      Bits.addAll(left, right);
    } else {
      Bits.retainAll(left, right);
    }
    return left;
  }

  private long[] term(int depth, boolean bracketed) {
    if (depth < MAX_NESTING && accept('(')) {
      long[] nodes = expression(depth + 1, false);
      valid &= accept(')');
      return nodes;
    }
    if (depth == 0 && !bracketed && accept('[')) {
      long[] nodes = expression(depth + 1, true);
      valid &= accept(']');
      return nodes;
    }
    int start = at;
    while (at < text.length() && "&|,*()[]".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    long[] nodes = withFeature.apply(text.substring(start, at));
    valid &= Bits.next(nodes, 0) >= 0;
    return nodes;
  }

  private int count() {
    if (!accept('*')) {
      return 0;
    }
    long count = 0;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      count = PartitionRules.capped(10 * count + text.charAt(at++) - '0');
    }
    valid &= count > 0;
    return (int) count;
  }

  private boolean accept(char symbol) {
    boolean found = at < text.length() && text.charAt(at) == symbol;
    at += found ? 1 : 0;
    return found;
  }
}
