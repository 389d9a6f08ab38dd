package org.slurmtwin.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmtwin.simulator.workload.Samples.jobs;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.Job;

/** No row is dropped, and none becomes a job that is none, without being counted or refused. */
class RowCountsTest {
  private static final String LIST = "name,submit,runtime,user,options\n";
  private static final String EXPORT = "JobID|Submit|Start|End|ElapsedRaw\n";
  private static final String SWF = "1 0 0 5 1 -1 -1 1 60 -1 1 1 1 1 1 1 -1 -1\n";

  @TempDir Path folder;

  private Workload read(String text) {
    return Workload.read(Samples.write(folder, text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        LIST + "a,0,100,u,-n1\n#2 rerun,10,100,u,-n1\n",
        "submit,runtime\n0,100\n#10,100\n",
        "b,10,100,u,-n1\n" + LIST + "a,0,100,u,-n1\n",
        "#b,1h,100,u,-n1\n" + LIST + "a,0,100,u,-n1\n",
        EXPORT + "1|10|10|20|10\n#2|10|10|20|10\n",
        "2|10|10|20|10\n" + EXPORT + "1|10|10|20|10\n",
        SWF + ";" + SWF
      })
  void aRowInACommentOrAboveTheHeaderIsCounted(String text) {
    Workload workload = read(text);

    assertThat(workload.size()).isEqualTo(1);
    assertThat(workload.skipped().values()).containsExactly(1L);
  }

  @Test
  void proseIsNoRowAndAQuotedNameIsNoComment() throws IOException {
    Workload workload =
        read(
            "Jobs of March 2026,,,,\n"
                + LIST
                + "# these 2, and more, ran late\n\"#2\",0,100,u,-n1\n");

    assertThat(jobs(workload)).extracting(Job::name).containsExactly("#2");
    assertThat(workload.skipped()).isEmpty();

    var written = new StringWriter();
    WorkloadFormat.CSV.write(workload, written);
    assertThat(jobs(read(written.toString()))).isEqualTo(jobs(workload));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Total,30,300,,",
        "Grand Total,0,299",
        "Summe,30,300,,",
        ",30,300,,",
        "Average,15,150,,"
      })
  void aRowOfTotalsIsRefused(String last) {
    assertThatThrownBy(() -> read(LIST + "a,10,100,u,-n1\nb,20,200,u,-n1\n" + last + "\n"))
        .hasMessageContainingAll("jobs:4", "totals");
  }

  @Test
  void aJobMayBeCalledTotalOrRunAsLongAsThoseAbove() {
    assertThat(read(LIST + "a,10,100,u,-n1\nb,20,200,u,-n1\ntotal,30,300,u,-n1\n").size())
        .isEqualTo(3);
    assertThat(read("submit,runtime\n0,100\n0,100\n0,200\n").size()).isEqualTo(3);
  }

  @Test
  void aWholeRowThatIsDamagedIsNoTextOfTheRowAbove() {
    assertThatThrownBy(
            () ->
                read("JobID|Submit|Elapsed|SubmitLine\n1|9|5|sbatch a\n\033[1m2|9|5|srun a | b\n"))
        .hasMessageContaining("jobs:3");
  }

  @Test
  void aStrayQuoteSwallowsNoRows() {
    assertThatThrownBy(() -> read(LIST + "\"a,0,5,u,-n1\nb,0,5,u,-n1\n\"c,0,5,u,-n1\n"))
        .hasMessageContaining("joins it to line 4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          1_[1-4]|10|None|None|0 ; 1_1|10|20|30|10 1_[2-4]|10|None|None|0 ; 2
          1_[1-4]|10|None|None|0 ; 1_[1-4]|10|None|40|0                   ; 1
          1_[3-4]|10|None|None|0 ; 1_1|10|20|30|10 1_[3-4]|10|None|None|0 ; 2
          1|10|None|None|0       ; 1|10|20|30|10                          ; 1
          1|10|20|None|5         ; 1|10|20|None|9                         ; 1
          """)
  void exportsJoinedInEitherOrderGiveEachTaskOnce(String older, String newer, int size) {
    String first = EXPORT + older + "\n";
    String second = EXPORT + newer.replace(' ', '\n') + "\n";
    var expected = jobs(read(second));

    assertThat(expected).hasSize(size);
    assertThat(jobs(read(first + second))).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(jobs(read(second + first))).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(read(second + first).skipped().values()).containsExactly(1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "JobID;12345678_12+",
        "JobID;1234567_[1-+",
        "User;christop+",
        "Account;astrophys+",
        "Partition;gpu-a100-+",
        "NodeList;node[001-004,0+",
        "AllocTRES;billing=1+"
      })
  void aValueThatWasCutShortIsRefused(String column, String value) {
    assertThatThrownBy(() -> read(column + "|Submit|Start|End\n" + value + "|10|10|20\n"))
        .hasMessageContainingAll(value, "cut short", "sacct -P");
  }

  @Test
  void aPlusThatCutsNothingIsRead() {
    Workload workload =
        read(
            "JobID|Partition|State|Submit|Start|End\n7+0|gpu+|CANCELLED+|10|10|20\n7+0.bat+||OUT_OF_ME+|10|10|20\n8|a|OUT_OF_ME+|10|10|20\n");

    assertThat(jobs(workload))
        .extracting("history.state")
        .containsExactly("CANCELLED", "OUT_OF_MEMORY");
  }

  @Test
  void aConstraintThatCouldBeANamesEndIsCounted() {
    assertThat(read("JobID|Submit|Elapsed|JobName|Constraints\n1|9|5|a|b|c\n").assumptions())
        .anyMatch(note -> note.contains("--delimiter"));
  }
}
