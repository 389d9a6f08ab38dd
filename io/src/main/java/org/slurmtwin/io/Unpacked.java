package org.slurmtwin.io;

import com.google.common.io.CountingInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/**
 * The content of a gzip file. It is streamed, so its size is limited only against the file's own:
 * traces unpack to some ten times theirs, and a run of one byte to a thousand.
 */
final class Unpacked extends GZIPInputStream {
  private static final long ALWAYS_ALLOWED = 1 << 20;
  private static final long MOST_TIMES = 500;

  /** The file unpacks to more than its limit. */
  static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1;

    private TooLarge() {
      super("this gzip file unpacks to more than " + MOST_TIMES + " times its size");
    }
  }

  private final CountingInputStream packed;
  private long given;

  Unpacked(InputStream file) throws IOException {
    this(new CountingInputStream(file));
  }

  private Unpacked(CountingInputStream packed) throws IOException {
    super(
        new FilterInputStream(packed) {
          // Java 17 looks for a further member only if this is positive, and a pipe cannot tell.
          @Override
          public int available() {
            return 1;
          }
        },
        1 << 16);
    this.packed = packed;
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    long before = given;
    int count = super.read(bytes, from, length);
    given = before + Math.max(0, count); // super calls this again at the start of each member
    if (given > ALWAYS_ALLOWED && given > MOST_TIMES * (packed.getCount() - inf.getRemaining())) {
      throw new TooLarge();
    }
    return count;
  }
}
