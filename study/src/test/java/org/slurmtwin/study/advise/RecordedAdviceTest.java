package org.slurmtwin.study.advise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import com.google.common.math.Stats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.compare.Comparison;

/** Advice on the sites that were recorded on real Slurm; see docs/advise.md. */
class RecordedAdviceTest {
  private static final Path ROOT = Path.of(System.getProperty("slurmtwin.root", ".."));
  private static final Path SITES = ROOT.resolve("simulator/src/test/resources/sites");
  private static final long UNTIL = 900;

  private static Advice advise(Baseline site) {
    return Advisor.of(site).seeds(5).run(Runner.on(2), () -> 0);
  }

  @Test
  void realSlurmSavesTheNodeHoursThatTheFirstChangePromises() throws IOException {
    Baseline site = Baseline.read(SITES.resolve("site-gcp/scenario.yaml"));

    Change first = advise(site).changes().get(0);

    assertThat(first.settings()).containsExactly("partition.compute.OverSubscribe=NO");
    Stats before = nodeHours(SITES.resolve("site-gcp/observed"));
    Stats after = nodeHours(ROOT.resolve("study/src/test/resources/advice/site-gcp"));
    var both =
        ImmutableMap.of(
            "today",
            site.scenario(),
            "shared",
            site.with(Map.of("partition.compute.OverSubscribe", "NO")));
    double whole =
        -Comparison.run(both, 10, Runner.on(2)).difference("shared", "powered_node_hours").mean();
    assertThat(after.max()).isLessThan(before.min());
    assertThat(whole).isCloseTo(before.mean() - after.mean(), withinPercentage(10));
  }

  @Test
  void aSiteThatCancelsItsScavengersIsNotToldToSpareThem() {
    Advice advice = advise(Baseline.read(SITES.resolve("preempt-qos-grace/scenario.yaml")));

    assertThat(advice.today().figure("unfinished")).isGreaterThan(3);
    assertThat(advice.changes())
        .noneMatch(change -> change.name().matches(".*(preempt/none|ExemptTime).*"));
  }

  /** From each node's Resume call to its Suspend call, in each recording. */
  private static Stats nodeHours(Path recordings) throws IOException {
    List<Double> hours = new ArrayList<>();
    for (Path recording : MoreFiles.listFiles(recordings)) {
      Map<String, Long> on = new HashMap<>();
      long seconds = 0;
      for (String line :
          Files.readAllLines(recording.resolve("power.csv")).stream().skip(1).toList()) {
        List<String> cells = Splitter.on(',').limit(3).splitToList(line.replace("\"", ""));
        long time = Long.parseLong(cells.get(0));
        for (String node : Hostlist.parse(cells.get(2)).names()) {
          if (cells.get(1).equals("Resume")) {
            on.put(node, time);
          } else if (on.containsKey(node)) {
            seconds += time - on.remove(node);
          }
        }
      }
      hours.add((seconds + on.values().stream().mapToLong(since -> UNTIL - since).sum()) / 3600.0);
    }
    return Stats.of(hours);
  }
}
