package org.slurmtwin.testkit.replay;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.InputException;
import org.slurmtwin.simulator.invariant.Violation;
import org.slurmtwin.study.search.Trial;

/** A test's failure, whose message ends with the scenario file that replays it. */
public final class ReplayableFailure extends AssertionError {
  private static final long serialVersionUID = 1;
  private static final String FOLDER_PROPERTY = "slurmtwin.failures";

  /** One way in which the test failed. */
  public record Case(String message, Trial trial) {}

  private final transient List<Case> cases;
  private String message;

  private ReplayableFailure(List<Case> cases, @Nullable Throwable cause) {
    super(null, cause);
    this.cases = cases;
    message = cases.stream().map(Case::message).collect(joining("\n\n"));
  }

  public static ReplayableFailure of(List<Violation> violations, Trial trial) {
    return of(violations.stream().map(Violation::toString).collect(joining("\n")), trial, null);
  }

  public static ReplayableFailure of(String message, Trial trial, @Nullable Throwable cause) {
    return of(List.of(new Case(message, trial)), cause);
  }

  /** Saves the trials at once, unless a property is running, which saves only its last word. */
  public static ReplayableFailure of(List<Case> cases, @Nullable Throwable cause) {
    var failure = new ReplayableFailure(cases, cause);
    if (!SaveAfterShrinking.isActive()) {
      failure.save();
    }
    return failure;
  }

  void save() {
    message =
        cases.stream().map(one -> one.message + "\n" + saved(one.trial)).collect(joining("\n\n"));
  }

  @Override
  public String getMessage() {
    return message;
  }

  /** Named by content, so that tests do not overwrite each other's. */
  private static String saved(Trial trial) {
    String content =
        trial.jobs()
            + " "
            + trial.faults()
            + " "
            + trial.cluster()
            + " "
            + trial.scenario().until();
    String name = "seed-" + trial.seed() + "-" + Integer.toHexString(content.hashCode());
    Path folder = Path.of(System.getProperty(FOLDER_PROPERTY, "target/slurmtwin-failures"), name);
    try {
      Path file = trial.save(folder).toAbsolutePath();
      return "Replay: " + file + trial.replayAdvice(file).map(advice -> "\n" + advice).orElse("");
    } catch (IOException | InputException | IllegalArgumentException e) {
      return "The scenario could not be saved in " + folder + ": " + e;
    }
  }
}
