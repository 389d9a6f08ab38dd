package org.slurmtwin.commands.sacct;

import java.util.Arrays;
import org.slurmtwin.commands.text.Fields;

/**
 * Gives the same string for a field that repeats, such as a user or a state. That saves decoding
 * it, and hashing it again when the job is stored.
 */
final class WordCache {
  private static final int SLOTS = 1 << 12;
  private static final int LONGEST = 32;

  private final byte[][] keys = new byte[SLOTS][];
  private final String[] words = new String[SLOTS];

  /** Returns what {@link Fields#text} does. */
  String text(Fields fields, int index) {
    if (index < 0 || fields.to(index) - fields.from(index) > LONGEST) {
      return fields.text(index);
    }
    byte[] bytes = fields.bytes();
    int from = fields.from(index);
    int to = fields.to(index);
    int hash = 0;
    for (int at = from; at < to; at++) {
      hash = hash * 31 + bytes[at];
    }
    int slot = hash & (SLOTS - 1);
    byte[] key = keys[slot];
    if (key == null || !Arrays.equals(key, 0, key.length, bytes, from, to)) {
      keys[slot] = Arrays.copyOfRange(bytes, from, to);
      words[slot] = fields.text(index);
    }
    return words[slot];
  }
}
