package org.slurmtwin.emulator.scontrol;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;

/** {@code scontrol show hostnames} and {@code hostlist}, which need no controller. */
final class HostlistText {
  private HostlistText() {}

  /** With no list, those of the job in which it is called. Slurm exits with 0 whatever happens. */
  static int printNames(Call call, String given) {
    String list = given.isEmpty() ? call.variable("SLURM_NODELIST").orElse("") : given;
    if (list.isEmpty()) {
      throw call.failure(0, "host list is empty");
    }
    call.print(parse(list, 0).names().stream().map(name -> name + "\n").collect(joining()));
    return 0;
  }

  /** A list that begins with a slash is a file of names. */
  static int printList(Call call, String given, boolean sorted) {
    if (given.isEmpty()) {
      throw new CommandFailure(1, "invalid encode argument");
    }
    Hostlist list = parse(given.startsWith("/") ? read(given) : given, 1);
    call.println((sorted ? list.sorted() : list).toString());
    return 0;
  }

  private static String read(String file) {
    try {
      return TextFiles.read(Path.of(file), InputFiles.MOST_BYTES);
    } catch (IOException | InputException e) {
      throw new CommandFailure(1, "Can not open " + file);
    }
  }

  private static Hostlist parse(String list, int status) {
    try {
      return Hostlist.parse(list.strip().replaceAll("\\s+", ","));
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(status, "Invalid hostlist: " + list);
    }
  }
}
