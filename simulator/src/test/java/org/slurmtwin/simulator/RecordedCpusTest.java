package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;

class RecordedCpusTest {
  @ParameterizedTest
  @CsvSource({"true, n1", "false, n[1-2]"})
  void oneTaskPerCoreDoesNotDoubleTheCpusThatAJobReallyHad(boolean recorded, String nodes) {
    String conf =
        """
        SelectTypeParameters=CR_Core,CR_ONE_TASK_PER_CORE
        NodeName=n[1-2] Sockets=1 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=64000
        PartitionName=p Nodes=ALL Default=YES
        """;
    var story = new Story(Story.scenario(conf));
    Job.History history = recorded ? new Job.History(10, 10, 110, "COMPLETED", "") : null;
    story.simulation.submit(new Job("a", 10, 100, "u1", Sbatch.parse("-n8"), 0, history));
    story.run();

    assertThat(story.runs("a")).singleElement().asString().endsWith("COMPLETED " + nodes);
  }
}
