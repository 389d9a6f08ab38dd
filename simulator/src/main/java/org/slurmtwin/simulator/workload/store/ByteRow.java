package org.slurmtwin.simulator.workload.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing array of bytes, with a position at which numbers and texts are written or read. */
final class ByteRow {
  byte[] array;
  int position;

  ByteRow(byte[] array) {
    this.array = array;
  }

  /** Writes seven bits a byte, the sign last, so that small numbers are short. */
  void put(long number) {
    reserve(10);
    byte[] bytes = array;
    int at = position;
    long rest = (number << 1) ^ (number >> 63);
    while ((rest & ~0x7fL) != 0) {
      bytes[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[at] = (byte) rest;
    position = at + 1;
  }

  void put(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    put(bytes.length);
    put(bytes, 0, bytes.length);
  }

  void put(byte[] bytes, int from, int length) {
    reserve(length);
    System.arraycopy(bytes, from, array, position, length);
    position += length;
  }

  long number() {
    byte[] bytes = array;
    int at = position;
    long bits = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[at++];
      bits |= (next & 0x7fL) << shift;
      if (next >= 0) {
        position = at;
        return (bits >>> 1) ^ -(bits & 1);
      }
    }
  }

  String text() {
    int length = (int) number();
    position += length;
    return length == 0 ? "" : new String(array, position - length, length, UTF_8);
  }

  private void reserve(int length) {
    if (position + length > array.length) {
      array = Arrays.copyOf(array, Math.max(array.length * 2, position + length));
    }
  }
}
