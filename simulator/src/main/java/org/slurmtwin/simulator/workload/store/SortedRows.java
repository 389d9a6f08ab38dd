package org.slurmtwin.simulator.workload.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Rows of bytes in order of two keys; equal rows stay in the order added. They are kept in memory
 * up to a limit, and beyond it as sorted runs in a temporary file, which reading merges.
 */
final class SortedRows {
  static final int DEFAULT_MEMORY = (1 << 23) - (1 << 16);
  private static final int LONGEST_PREFIX = 30; // the two keys and the length

  private record Span(long time, long tie, int from, int length) {}

  private final int memory;
  private final List<Long> runEnds = new ArrayList<>();
  private ByteRow rows = new ByteRow(new byte[1 << 12]);
  private @Nullable RandomAccessFile spill;
  private boolean sorted = true;
  private long lastTime = Long.MIN_VALUE;
  private long lastTie;
  private long size;

  SortedRows(int memory) {
    this.memory = memory;
  }

  /** Adds the bytes before the row's position. */
  void add(long time, long tie, ByteRow row) {
    if (time < lastTime || (time == lastTime && tie < lastTie)) {
      sorted = false;
    }
    lastTime = time;
    lastTie = tie;
    rows.put(time);
    rows.put(tie);
    rows.put(row.position);
    rows.put(row.array, 0, row.position);
    size++;
    if (rows.position >= memory) {
      spill();
    }
  }

  /** Ends the adding. */
  void finish() {
    sort();
  }

  long size() {
    return size;
  }

  private void sort() {
    if (sorted) {
      return;
    }
    List<Span> spans = new ArrayList<>();
    for (var run = new Run(); run.advance(); ) {
      spans.add(new Span(run.time, run.tie, run.rowStart, run.rowEnd - run.rowStart));
    }
    spans.sort(Comparator.comparingLong(Span::time).thenComparingLong(Span::tie));
    var inOrder = new ByteRow(new byte[rows.array.length]);
    spans.forEach(span -> inOrder.put(rows.array, span.from, span.length));
    rows = inOrder;
    sorted = true;
  }

  private void spill() {
    sort();
    try {
      if (spill == null) {
        spill = temporaryFile();
      }
      spill.write(rows.array, 0, rows.position);
      runEnds.add(spill.getFilePointer());
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException(
              "cannot keep the jobs in "
                  + System.getProperty("java.io.tmpdir")
                  + ": "
                  + e.getMessage()
                  + "; make room, or name another folder with -Djava.io.tmpdir",
              e));
    }
    rows.position = 0;
  }

  /** The file has no name, so its space is freed when it is collected or the process ends. */
  private static RandomAccessFile temporaryFile() throws IOException {
    Path path = Files.createTempFile("slurmtwin-jobs", null);
    var file = new RandomAccessFile(path.toFile(), "rw");
    if (!path.toFile().delete()) {
      path.toFile().deleteOnExit(); // Windows keeps the name of an open file
    }
    return file;
  }

  /** One pass over the rows. */
  final class Cursor {
    private final PriorityQueue<Run> waiting = new PriorityQueue<>();
    private Run current = new Run();

    Cursor() {
      for (int i = 0; i < runEnds.size(); i++) {
        var run = new Run(i);
        if (run.advance()) {
          waiting.add(run);
        }
      }
    }

    /** Returns the next row, positioned at its first byte, or null after the last. */
    @Nullable ByteRow next() {
      if (!current.advance()) {
        if (waiting.isEmpty()) {
          return null;
        }
        current = waiting.remove();
      } else if (!waiting.isEmpty() && waiting.element().compareTo(current) < 0) {
        waiting.add(current);
        current = waiting.remove();
      }
      return current.bytes;
    }

    long time() {
      return current.time;
    }

    long tie() {
      return current.tie;
    }
  }

  private final class Run implements Comparable<Run> {
    private final int rank;
    private final ByteRow bytes;
    private long fileAt;
    private long fileEnd;
    private int limit;
    private int rowStart;
    private int rowEnd;
    private long time;
    private long tie;

    /** The last run, which is in memory. */
    Run() {
      rank = runEnds.size();
      bytes = new ByteRow(rows.array);
      limit = rows.position;
    }

    Run(int rank) {
      this.rank = rank;
      bytes = new ByteRow(new byte[1 << 15]);
      fileAt = rank == 0 ? 0 : runEnds.get(rank - 1);
      fileEnd = runEnds.get(rank);
    }

    boolean advance() {
      bytes.position = rowEnd;
      load(LONGEST_PREFIX);
      rowStart = bytes.position;
      if (rowStart == limit) {
        rowEnd = limit;
        return false;
      }
      time = bytes.number();
      tie = bytes.number();
      int length = (int) bytes.number();
      load(length);
      rowEnd = bytes.position + length;
      return true;
    }

    private void load(int needed) {
      int left = limit - bytes.position;
      RandomAccessFile file = spill;
      if (left >= needed || fileAt == fileEnd || file == null) {
        return;
      }
      System.arraycopy(bytes.array, bytes.position, bytes.array, 0, left);
      if (needed > bytes.array.length) {
        bytes.array = Arrays.copyOf(bytes.array, needed);
      }
      int count = (int) Math.min(bytes.array.length - left, fileEnd - fileAt);
      synchronized (file) {
        try {
          file.seek(fileAt);
          file.readFully(bytes.array, left, count);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      fileAt += count;
      bytes.position = 0;
      limit = left + count;
    }

    @Override
    public int compareTo(Run other) {
      if (time != other.time) {
        return Long.compare(time, other.time);
      }
      return tie != other.tie ? Long.compare(tie, other.tie) : Integer.compare(rank, other.rank);
    }
  }
}
