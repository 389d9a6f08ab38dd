package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.simulator.Story.FOUR_NODES;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RebootTest {
  private static final String CONF = FOUR_NODES + "RebootProgram=/sbin/reboot\nResumeTimeout=900\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    n1                  | mixed+reboot_requested       | down+reboot_issued       | idle
    ASAP n1             | mixed+drain+reboot_requested | down+drain+reboot_issued | idle
    nextstate=DOWN ALL  | mixed+reboot_requested       | down+reboot_issued       | down
    """)
  void aNodeRebootsOnceItsJobHasEnded(
      String options, String waiting, String rebooting, String last) {
    Story story = new Story(CONF).submit("a", 10, 100, "-n1").at(20, "scontrol reboot " + options);
    story.run();
    assertThat(story.runs("a")).containsExactly("11-111 COMPLETED n1");
    assertThat(story.states("n1")).containsSubsequence(waiting, rebooting).endsWith(last);
  }

  @Test
  void aNodeThatOutlastsResumeTimeoutStaysDown() {
    Story story =
        new Story(CONF + "ResumeTimeout=10\n")
            .at(20, "scontrol reboot nextstate=RESUME n1")
            .submit("a", 30, 10, "-w n1");
    story.run();
    assertThat(story.states("n1")).endsWith("down+reboot_issued", "down");
    assertThat(story.runs("a")).singleElement().asString().startsWith("PENDING");
  }

  @Test
  void aRequestOutlastsARestartOfTheController() {
    Story story =
        new Story(CONF)
            .submit("a", 10, 100, "-n1")
            .at(20, "scontrol reboot n1")
            .at(40, "scontrol reconfigure");
    story.run();
    assertThat(story.states("n1")).endsWith("down+reboot_issued", "idle");
  }

  /** The main scheduler stops at the wide job, so only backfill could start the small one. */
  @ParameterizedTest
  @CsvSource({"nextstate=RESUME n1, false", "n1, true"})
  void backfillStartsNothingOnANodeThatIsToResume(String options, boolean backfilled) {
    Story story =
        new Story(CONF)
            .submit("a", 10, 1000, "-n1 -t 20")
            .submit("rest", 10, 1000, "-N3 --exclusive -t 20")
            .submit("wide", 15, 100, "-N4 --exclusive -t 20")
            .submit("small", 25, 10, "-n1 -t 1")
            .at(20, "scontrol reboot " + options);
    story.run();
    long start = Long.parseLong(story.runs("small").get(0).split("-", 2)[0]);
    assertThat(start < 1000).as("starts at %s", start).isEqualTo(backfilled);
  }

  @Test
  void itNeedsARebootProgram() {
    Story story = new Story(FOUR_NODES).at(20, "scontrol reboot n1");
    story.run();
    assertThat(story.warnings()).singleElement().asString().contains("RebootProgram");
  }
}
