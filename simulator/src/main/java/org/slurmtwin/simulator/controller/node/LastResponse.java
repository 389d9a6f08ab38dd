package org.slurmtwin.simulator.controller.node;

import java.util.Arrays;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * When each node last answered a message, and when it was last pinged or registered. A round of
 * pings is kept as one bitset, so that a quiet cluster costs a few words a round.
 */
public final class LastResponse {
  private static final class Round {
    final long[] nodes;
    long sent;

    Round(int words) {
      nodes = new long[words];
    }
  }

  private final int words;
  private final long[] answered;
  private final long[] measured;

  // The nodes whose time in the arrays above may still be recent.
  private final long[] answeredLately;
  private final long[] measuredLately;

  private Round[] rounds = new Round[8];
  private int size;

  LastResponse(int nodes, int words) {
    this.words = words;
    answered = new long[nodes];
    measured = new long[nodes];
    answeredLately = new long[words];
    measuredLately = new long[words];
  }

  /** Slurm notes an answer in the second after the message was sent. */
  public void answered(int node, long sent) {
    answered[node] = Math.max(answered[node], sent + 1);
    Bits.add(answeredLately, node);
  }

  public void registered(int node, long time) {
    answered(node, time);
    measured[node] = time;
    Bits.add(measuredLately, node);
  }

  void reset(int node, long lastAnswer) {
    answered[node] = 0;
    registered(node, lastAnswer - 1);
  }

  void pinged(long[] nodes, long sent) {
    if (size > 0 && rounds[size - 1].sent == sent) {
      Bits.addAll(rounds[size - 1].nodes, nodes);
      return;
    }
    if (size == rounds.length) {
      rounds = Arrays.copyOf(rounds, 2 * size);
    }
    if (rounds[size] == null) {
      rounds[size] = new Round(words);
    }
    rounds[size].sent = sent;
    Bits.copy(nodes, rounds[size++].nodes);
  }

  public long of(int node) {
    long last = answered[node];
    for (int i = 0; i < size; i++) {
      last = Bits.has(rounds[i].nodes, node) ? Math.max(last, rounds[i].sent + 1) : last;
    }
    return last;
  }

  /** Fills both sets. Neither time may ever go back. */
  public void find(long answeredSince, long[] answering, long measuredSince, long[] fresh) {
    while (size > 0 && rounds[0].sent < measuredSince && rounds[0].sent + 1 < answeredSince) {
      dropOldest();
    }
    prune(answeredLately, answered, answeredSince);
    prune(measuredLately, measured, measuredSince);
    Bits.copy(answeredLately, answering);
    Bits.copy(measuredLately, fresh);
    for (int i = 0; i < size; i++) {
      if (rounds[i].sent + 1 >= answeredSince) {
        Bits.addAll(answering, rounds[i].nodes);
      }
      if (rounds[i].sent >= measuredSince) {
        Bits.addAll(fresh, rounds[i].nodes);
      }
    }
  }

  private void dropOldest() {
    Round oldest = rounds[0];
    System.arraycopy(rounds, 1, rounds, 0, --size);
    rounds[size] = oldest;
    for (int i = 0; i < size; i++) {
      Bits.removeAll(oldest.nodes, rounds[i].nodes);
    }
    for (int node = Bits.next(oldest.nodes, 0);
        node >= 0;
        node = Bits.next(oldest.nodes, node + 1)) {
      answered[node] = Math.max(answered[node], oldest.sent + 1);
    }
  }

  private static void prune(long[] lately, long[] times, long since) {
    for (int word = 0; word < lately.length; word++) {
      for (long bits = lately[word]; bits != 0; bits &= bits - 1) {
        if (times[Bits.lowest(word, bits)] < since) {
          lately[word] &= ~Long.lowestOneBit(bits);
        }
      }
    }
  }
}
