package org.slurmtwin.emulator.submit;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The #PBS and #BSUB options that sbatch reads as its own. It passes over the others. */
final class ForeignDirectives {
  private static final Map<String, String> PBS =
      Map.of(
          "-A", "account",
          "-e", "error",
          "-J", "array",
          "-M", "mail-user",
          "-N", "job-name",
          "-o", "output",
          "-q", "partition",
          "-t", "array");

  private static final Map<String, String> PBS_RESOURCES =
      Map.of(
          "walltime", "time",
          "mem", "mem",
          "pmem", "mem-per-cpu",
          "nodes", "nodes",
          "select", "nodes",
          "ncpus", "mincpus",
          "ppn", "ntasks-per-node",
          "mpiprocs", "ntasks-per-node");

  private static final Map<String, String> LSF =
      Map.of(
          "-cwd", "chdir",
          "-e", "error",
          "-J", "job-name",
          "-M", "mem-per-cpu",
          "-m", "nodelist",
          "-n", "ntasks",
          "-o", "output",
          "-q", "partition",
          "-W", "time");

  private ForeignDirectives() {}

  static List<String> fromPbs(List<String> words) {
    List<String> options = renamed(words, PBS);
    for (int i = 0; i + 1 < words.size(); i++) {
      if (words.get(i).equals("-l")) {
        for (String item : Splitter.onPattern(",|:(?=[a-z])").split(words.get(i + 1))) {
          options.addAll(renamed(Splitter.on('=').splitToList(item), PBS_RESOURCES));
        }
      }
    }
    if (words.contains("-h")) {
      options.add("--hold");
    }
    return options;
  }

  static List<String> fromLsf(List<String> words) {
    List<String> options = renamed(words, LSF);
    // LSF's limit is [hours:]minutes.
    options.replaceAll(option -> option.matches("--time=\\d+:\\d+") ? option + ":00" : option);
    if (words.contains("-x")) {
      options.add("--exclusive");
    }
    return options;
  }

  private static List<String> renamed(List<String> words, Map<String, String> names) {
    List<String> options = new ArrayList<>();
    for (int i = 0; i + 1 < words.size(); i++) {
      if (names.containsKey(words.get(i))) {
        options.add("--" + names.get(words.get(i)) + "=" + words.get(++i));
      }
    }
    return options;
  }
}
