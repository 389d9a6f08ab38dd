package org.slurmtwin.cli.study;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.Shell;

/** The batch script that runs a sweep's shards on Slurm. */
final class JobArray {
  private JobArray() {}

  /**
   * Writes sweep.sbatch in the sweep's folder, and returns its path.
   *
   * @param command the words that run the sweep from the working folder, without {@code --shard}
   *     and {@code --threads}; those go in before {@code rest}
   */
  static Path write(Path folder, int shards, List<String> command, List<String> rest)
      throws IOException {
    checkArgument(shards > 0, "a job array needs a task");
    Path parts = folder.resolve("parts").toAbsolutePath();
    Path script = folder.resolve("sweep.sbatch");
    AtomicFiles.writeResult(
        script,
        String.join(
            "\n",
            "#!/bin/sh",
            "#SBATCH --job-name=slurmtwin-sweep",
            "#SBATCH --array=1-" + shards,
            "#SBATCH --requeue",
            "#SBATCH --output=/dev/null",
            "# A task that is restarted does only the runs that it lacks.",
            "set -eu",
            "exec >>" + Shell.quote(parts + "/shard-") + "\"$SLURM_ARRAY_TASK_ID\".log 2>&1",
            "cd " + Shell.quote(Path.of("").toAbsolutePath().toString()),
            "exec " + words(command) + " \\",
            "  --shard \"$SLURM_ARRAY_TASK_ID/"
                + shards
                + "\" --threads \"${SLURM_CPUS_ON_NODE:-1}\" \\",
            "  " + words(rest) + "\n"));
    Files.createDirectories(parts); // for the logs
    return script;
  }

  private static String words(List<String> words) {
    return words.stream().map(Shell::quote).collect(Collectors.joining(" "));
  }
}
