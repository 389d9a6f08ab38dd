package example;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.study.search.Trial;

/** The testkit's random trials have clouds, autoscalers, topologies and faults. */
class ForkTest {
  @Property(seed = "1", tries = 100)
  void aForkAtAnySecondEndsAsItsOriginal(
      @ForAll Trial trial, @ForAll @LongRange(max = 2400) long second) {
    Simulation original = Simulation.of(SitePolicy.applyTo(trial.scenario()));
    original.advanceTo(second);
    Summary forked = original.fork().run();

    assertThat(forked).isEqualTo(original.run());
  }
}
