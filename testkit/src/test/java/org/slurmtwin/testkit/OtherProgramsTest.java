package org.slurmtwin.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URLConnection;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Programs that know nothing of the twin reach a {@link TestCluster}. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OtherProgramsTest {
  private static final String CONF =
      """
      ClusterName=test
      SlurmctldHost=ctl
      SchedulerParameters=batch_sched_delay=0
      NodeName=n[1-2] CPUs=4
      PartitionName=main Nodes=ALL Default=YES
      """;

  @Test
  void aProcessWaitsForItsJobWhichGoesRoundTheTestsFault(@TempDir Path folder) throws Exception {
    Path commands;
    try (TestCluster cluster = TestCluster.of(CONF)) {
      cluster.inject("crash n1");
      cluster.advance(ofHours(1));
      var program =
          new ProcessBuilder("sh", "-c", "sbatch -W -o out --wrap 'echo $SLURMD_NODENAME'");
      program.directory(folder.toFile()).environment().putAll(cluster.environment());
      commands = Path.of(cluster.environment().get("PATH").replaceFirst(":.*", ""));

      assertThat(program.start().waitFor()).isZero();

      assertThat(folder.resolve("out")).hasContent("n2");
      assertThat(cluster.run("sacct -XnP -o State,NodeList").out()).isEqualTo("COMPLETED|n2\n");
      assertThat(cluster.now()).isBetween(3600L, 3720L);
      assertThat(cluster.runToEnd().jobs()).isEqualTo(1);
    }
    assertThat(commands).doesNotExist();
  }

  @Test
  void slurmrestdShowsTheTestsJobsOnTheTestsClock() throws IOException {
    try (TestCluster cluster = TestCluster.of(CONF)) {
      cluster.setSpeed(0);
      cluster.advance(ofHours(1));
      String job = cluster.submit("-J train --time=1:00:00", ofHours(2));
      cluster.advanceUntil(() -> cluster.node("n1").matches("alloc.*|mixed.*"));
      assertThat(jobs(cluster)).contains("\"name\":\"train\"", "[\"RUNNING\"]");

      cluster.advanceUntil(() -> cluster.job(job).state().hasEnded());

      assertThat(jobs(cluster)).contains("[\"TIMEOUT\"");
    }
  }

  private static String jobs(TestCluster cluster) throws IOException {
    URLConnection request =
        cluster.restAddress().resolve("/slurm/v0.0.44/jobs").toURL().openConnection(Proxy.NO_PROXY);
    request.setRequestProperty("X-SLURM-USER-TOKEN", cluster.restToken());
    try (InputStream answer = request.getInputStream()) {
      return new String(answer.readAllBytes(), UTF_8);
    }
  }
}
