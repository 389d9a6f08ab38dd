package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.simulator.Story.FOUR_NODES;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReservationTest {
  private static final String CREATE =
      "scontrol create reservation ReservationName=r StartTime=now Duration=10 Users=u1 ";

  @ParameterizedTest
  @CsvSource({"u1, -N1 -t 5, n1", "u2, -N1 -t 5, n2", "u1, -N1 -t 20, n2", "u1, -N2 -t 5, n[2-3]"})
  void aMagneticReservationDrawsInItsUsersJobsThatFit(String user, String options, String nodes) {
    Story story =
        new Story(FOUR_NODES)
            .at(5, CREATE + "Nodes=n1 Flags=magnetic")
            .submit("a", user, 10, 20, options);
    story.run();
    assertThat(story.runs("a")).containsExactly("11-31 COMPLETED " + nodes);
  }

  @Test
  void aJobThatWaitsAlreadyIsDrawnInToo() {
    Story story =
        new Story(FOUR_NODES)
            .at(4, CREATE.replace("=r ", "=other ").replace("u1", "u2") + "Nodes=n[1-4]")
            .submit("a", 10, 20, "-N1 -t 5")
            .at(50, "scontrol update ReservationName=other Nodes=n[2-4] Users=u1 Flags=magnetic")
            .at(50, CREATE.replace("u1", "u2") + "Nodes=n1");
    story.run();
    assertThat(story.runs("a")).singleElement().asString().endsWith("COMPLETED n2");
    assertThat(story.start("a")).isLessThan(60);
  }

  /** The counts are those that Slurm 26.05 reserved on idle nodes of eight cores. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    TRES=cpu=20                    | 7 6 4 1 1 1
    CoreCnt=3                      | 1 1 1 0 0 0
    TRES=cpu=45                    | 8 8 8 8 8 5
    Nodes=n[2-3] CoreCnt=10        | 0 8 2 0 0 0
    NodeCnt=3 CoreCnt=12           | 8 3 1 0 0 0
    Nodes=n[1-3] TRESPerNode=cpu=2 | 2 2 2 0 0 0
    TRES=node=2                    | 8 8 0 0 0 0
    """)
  void otherJobsGetOnlyTheCoresThatAreNotReserved(String size, String reserved) {
    Story story = new Story(FOUR_NODES.replace("1-4", "1-6")).at(5, CREATE + size);
    IntStream.range(0, 48).forEach(job -> story.submit("j" + job, "u2", 10, 1000, "-n1 -t 20"));
    story.run();
    List<String> atOnce =
        IntStream.range(0, 48)
            .mapToObj(job -> "j" + job)
            .filter(job -> story.start(job) < 500)
            .map(job -> story.runs(job).get(0))
            .toList();
    assertThat(
            IntStream.rangeClosed(1, 6)
                .mapToObj(
                    node ->
                        Long.toString(
                            8 - atOnce.stream().filter(run -> run.endsWith(" n" + node)).count()))
                .collect(Collectors.joining(" ")))
        .isEqualTo(reserved);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    TRES=cpu=33                       | Requested nodes are busy
    Licenses=lic:4 Flags=any_nodes    | Invalid license specification
    TRES=license/none=1               | Invalid license specification
    TRES=gres/gpu=1                   | Requested nodes are busy
    """)
  void whatTheClusterLacksIsNotReserved(String size, String refusal) {
    Story story = new Story(FOUR_NODES + "Licenses=lic:3\n").at(5, CREATE + size);
    story.run();
    assertThat(story.warnings()).singleElement().asString().endsWith(refusal);
  }

  @ParameterizedTest
  @CsvSource({
    "bf_licenses, Licenses=lic:1 Flags=any_nodes, 1",
    "bf_licenses, Nodes=n1, 0",
    "bf_continue, Licenses=lic:1 Flags=any_nodes, 0"
  })
  void reservedLicencesAreNamedWhereBackfillWouldPlanWithThem(
      String option, String size, int notes) {
    Story story =
        new Story(FOUR_NODES + "Licenses=lic:3\nSchedulerParameters=" + option)
            .at(5, CREATE + size);
    assertThat(story.run().notModelled())
        .hasSize(notes)
        .allMatch(note -> note.contains("bf_licenses"));
  }

  @ParameterizedTest
  @CsvSource({"0, 630 TIMEOUT", "5, 930 TIMEOUT", "UNLIMITED, 2011 COMPLETED"})
  void aJobOutlastsItsReservationByResvOverRun(String minutes, String end) {
    Story story =
        new Story(FOUR_NODES + "ResvOverRun=" + minutes)
            .at(5, CREATE + "Nodes=n1")
            .submit("a", 10, 2000, "--reservation=r -t 60");
    story.run();
    assertThat(story.runs("a")).containsExactly("11-" + end + " n1");
  }

  @Test
  void aReservationOfGpusTakesTheirNodes() {
    String conf =
        "GresTypes=gpu\nNodeName=g[1-2] CPUs=8 RealMemory=16000 Gres=gpu:a100:2\n" + FOUR_NODES;
    Story story =
        new Story(conf)
            .at(5, CREATE + "TRES=gres/gpu:a100=2")
            .submit("other", "u2", 10, 20, "--gres=gpu:1")
            .submit("own", 10, 20, "--gres=gpu:1 --reservation=r -t 5");
    story.run();
    assertThat(story.runs("own")).containsExactly("11-31 COMPLETED g1");
    assertThat(story.runs("other")).containsExactly("11-31 COMPLETED g2");
  }
}
