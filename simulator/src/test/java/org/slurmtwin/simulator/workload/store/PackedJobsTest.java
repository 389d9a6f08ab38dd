package org.slurmtwin.simulator.workload.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.simulator.workload.Samples.job;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.Job;

class PackedJobsTest {
  @Property(seed = "1", tries = 60)
  void givesJobsBackInOrderWhateverTheMemory(
      @ForAll List<@IntRange(min = -5, max = 20) Integer> submits,
      @ForAll @IntRange(min = 1, max = 2000) int memory) {
    List<Job> jobs = new ArrayList<>();
    for (int submit : submits) {
      var history = new Job.History(submit, Job.History.NEVER, 30, "CANCELLED", "n[1-2]");
      jobs.add(
          job("é" + jobs.size(), submit, 7, "-n2").withHistory(submit % 2 == 0 ? history : null));
    }
    assertRoundTrip(jobs, memory);
  }

  @Test
  void keepsRequestsAndUsersBeyondItsTablesAndRowsBeyondItsBuffer() {
    List<Job> jobs = new ArrayList<>();
    IntStream.rangeClosed(1, 17_000)
        .forEach(i -> jobs.add(job("j", i % 97, 1, "--tmp=1 -O -n" + i).withUser("u" + i)));
    jobs.add(100, job("x".repeat(70_000), 50, 1, ""));
    assertRoundTrip(jobs, 200_000);
  }

  @Test
  void keepsRequestsThatDifferInTheirLimitsBeyondItsTables() {
    List<Job> jobs = new ArrayList<>();
    IntStream.range(0, 17_000)
        .forEach(i -> jobs.add(job("j", i, 1, "--tmp=1 -q q" + i % 3 + " -t" + i)));
    IntStream.rangeClosed(1, 17_000).forEach(i -> jobs.add(job("k", i, 1, "-t 0:07 -n" + i)));
    jobs.add(job("unlimited", 0, 1, "-n2 -t0"));

    assertRoundTrip(jobs, 200_000);
  }

  private static void assertRoundTrip(List<Job> jobs, int memory) {
    var packed = new PackedJobs(memory);
    jobs.forEach(packed::add);
    assertThat(packed.finish()).isEqualTo(jobs.size());

    jobs.sort(Comparator.comparingLong(Job::submit));
    assertThat(pass(packed)).isEqualTo(jobs).isEqualTo(pass(packed));
  }

  private static List<Job> pass(PackedJobs packed) {
    return Stream.generate(packed.open()::next).takeWhile(Objects::nonNull).toList();
  }
}
