package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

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

  @Property(seed = "1", tries = 2000)
  void fixedDecimalsAreAllWritten(
      @ForAll long unscaled, @ForAll @IntRange(min = 1, max = 18) int decimals) {
    var bytes = new ByteArrayOutputStream();
    new CsvWriter(bytes, "a").fixed(unscaled, decimals).flush();

    assertThat(bytes.toString(UTF_8))
        .isEqualTo("a\n" + BigDecimal.valueOf(unscaled, decimals).toPlainString());
  }

  @Property(seed = "1", tries = 2000)
  void anyTextReadsBackAndIsNoFormula(
      @ForAll @Chars({'\'', '=', '-', '@', '\t', '1', 'a', '#', 'é'}) @StringLength(max = 4)
          String text) {
    var bytes = new ByteArrayOutputStream();
    var csv = new CsvWriter(bytes, "a");
    csv.text(text).flush();
    String cell = CsvWriter.cell(text);

    assertThat(bytes.toString(UTF_8)).isEqualTo("a\n" + cell);
    assertThat(cell).matches("-1+|([^-=@\t#].*)?");
    assertThat(CsvWriter.unguarded(cell.replace("\"", ""))).isEqualTo(text);
  }
}
