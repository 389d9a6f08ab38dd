package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CsvWriterTest {
  @Property(seed = "1", tries = 2000)
  void numbersOfEveryLengthReadBack(
      @ForAll @IntRange(min = 4, max = 62) int bits,
      @ForAll @IntRange(min = -12, max = 12) int off) {
    long value = (1L << bits) + off;
    var bytes = new ByteArrayOutputStream();
    var csv = new CsvWriter(bytes, "a,b");
    csv.number(value).number(-value).endRow();
    csv.flush();
    assertThat(bytes.toString(UTF_8)).isEqualTo("a,b\n" + value + "," + -value + "\n");
  }
}
