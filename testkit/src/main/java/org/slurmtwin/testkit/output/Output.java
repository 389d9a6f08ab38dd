package org.slurmtwin.testkit.output;

/** What one of Slurm's commands prints, and its exit status. */
public record Output(String out, String err, int status) {
  static Output ok(String out) {
    return new Output(out, "", 0);
  }

  static Output failure(String err) {
    return new Output("", err + "\n", 1);
  }
}
