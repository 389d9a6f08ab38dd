package example;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.plan.Goal;
import org.slurmtwin.study.plan.PlanResult;
import org.slurmtwin.study.plan.Planner;
import org.slurmtwin.study.search.FaultSearch;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.study.sweep.Sweep;
import org.slurmtwin.study.sweep.SweepResult;

/** Many runs of a scenario that was built in code, also inside a service. */
final class Studies {
  private Studies() {}

  record Answers(SweepResult sweep, PlanResult plan, FaultSearch.Result search) {}

  static Answers of(Scenario scenario, Runner runner) {
    Baseline baseline = Baseline.of(scenario);
    List<Axis> axes = List.of(Axis.of("SuspendTime", 60, 1800), Axis.of("boot", "1m", "4m"));
    SweepResult sweep = Sweep.of(baseline, axes).seeds(3).run(runner);
    PlanResult plan =
        Planner.of(baseline, axes, "cost").require(Goal.parse("p95_wait<=3m")).run(runner);
    FaultSearch.Result search = FaultSearch.of(Trial.of(scenario)).trials(10).run(runner);
    return new Answers(sweep, plan, search);
  }

  static Future<SweepResult> start(
      Sweep sweep, ExecutorService requests, Executor workers, Consumer<String> status) {
    Runner runner =
        Runner.on(workers, 2)
            .reporting((done, total, left) -> status.accept(done + " of " + total));
    return requests.submit(() -> sweep.run(runner));
  }
}
