package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;

class RequeueExitTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      41 | -n1              | 11-111 FAILED n1
      42 | -n1              | 11-111 FAILED n1; 240-340 FAILED n1; PENDING BeginTime
      42 | -n1 --no-requeue | 11-111 FAILED n1
      44 | -n1              | 11-111 FAILED n1; SPECIAL_EXIT JobHeldUser
      """)
  void anExitCodeDecidesWhetherTheJobRunsAgain(int exitCode, String options, String runs) {
    String conf =
        "RequeueExit=7,42\nRequeueExitHold=42-45\nSchedulerType=sched/builtin\n" + Story.FOUR_NODES;
    var story = new Story(Story.scenario(conf).withUntil(Duration.ofSeconds(400)));
    story.simulation.submit(new Job("a", 10, 100, "u1", Sbatch.parse(options), exitCode));
    story.run();

    assertThat(String.join("; ", story.runs("a"))).isEqualTo(runs);
  }
}
