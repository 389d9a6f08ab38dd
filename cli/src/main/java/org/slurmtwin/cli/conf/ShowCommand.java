package org.slurmtwin.cli.conf;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.JsonOption;
import org.slurmtwin.cli.common.SlurmVersionOption;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.show.Scontrol;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints what {@code scontrol show} would, without a cluster. */
@Command(
    description = "Print hostlists, nodes, partitions or settings as scontrol show does.",
    footer = {
      "%nExamples:",
      "  slurmtwin show hostnames 'gpu[01-04]'",
      "  slurmtwin show nodes --conf /etc/slurm/slurm.conf --json"
    })
public final class ShowCommand implements Callable<Integer> {
  /** The fields that are a number in every row. */
  private static final Set<String> NUMERIC =
      Set.of(
          """
          AllocMem Boards CPUAlloc CPUEfctv CPUTot CoreSpecCount CoresPerSocket GraceTime \
          MemSpecLimit MinNodes PriorityJobFactor PriorityTier RealMemory Sockets ThreadsPerCore \
          TmpDisk TotalCPUs TotalNodes Weight\
          """
              .split(" ", -1));

  @Parameters(
      index = "0",
      paramLabel = "WHAT",
      description = "hostnames, hostlist, hostlistsorted, nodes, partitions or config.")
  private String what = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "LIST",
      description = "The hostlist; or the nodes, partitions or keys to show, if not all.")
  private @Nullable String list;

  @Option(names = "--conf", paramLabel = "FILE", description = "slurm.conf, or its folder.")
  private @Nullable Path conf;

  @Mixin private final JsonOption json = new JsonOption();

  @Mixin private final SlurmVersionOption version = new SlurmVersionOption();
  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    switch (what.toLowerCase(Locale.ROOT)) {
      case "hostnames", "hostname" -> printNames(hostlist().names());
      case "hostlist" -> printFolded(hostlist());
      case "hostlistsorted" -> printFolded(hostlist().sorted());
      case "nodes", "node" -> printRows("nodes", "NodeName", () -> scontrol().nodes());
      case "partitions", "partition" ->
          printRows("partitions", "PartitionName", () -> scontrol().partitions());
      case "config" -> printConfig(scontrol().config());
      default -> throw usage("cannot show '" + what + "'");
    }
    return 0;
  }

  private Hostlist hostlist() {
    if (list == null) {
      throw usage("give a hostlist, such as 'n[1-4]'");
    }
    try {
      return Hostlist.parse(list, version.orNewest());
    } catch (IllegalArgumentException e) {
      String fix = "write names and rising ranges, as in n[01-16],gpu1";
      throw new InputException(Diagnostic.fatal("bad-hostlist", null, "" + e.getMessage(), fix));
    }
  }

  private Scontrol scontrol() {
    if (conf == null) {
      throw usage("give --conf FILE");
    }
    SlurmConf read = SlurmConf.reader().version(version.orNewest()).read(conf);
    if (!read.warnings().isEmpty()) {
      requireNonNull(spec)
          .commandLine()
          .getErr()
          .println("note: not all is read as written; slurmtwin check says what");
    }
    return read.scontrol();
  }

  private void printNames(List<String> names) throws IOException {
    if (json.isChosen()) {
      JsonWriter.write(Map.of("hostnames", names.stream()), out());
    } else {
      names.forEach(out()::println);
    }
  }

  private void printFolded(Hostlist names) throws IOException {
    if (json.isChosen()) {
      JsonWriter.write(Map.of("hostlist", names.toString()), out());
    } else {
      out().println(names);
    }
  }

  private void printRows(String title, String nameKey, Supplier<Stream<Map<String, String>>> all)
      throws IOException {
    Stream<Map<String, String>> rows = all.get();
    if (list != null) {
      Set<String> missing = new LinkedHashSet<>(hostlist().names());
      rows = rows.filter(row -> missing.remove(row.get(nameKey))).toList().stream();
      refuseMissing(missing, title);
    }
    if (json.isChosen()) {
      JsonWriter.write(Map.of(title, rows.map(ShowCommand::typed)), out());
    } else {
      var pairs = Joiner.on(' ').withKeyValueSeparator('=');
      rows.forEach(row -> out().println(pairs.join(row)));
    }
  }

  private void printConfig(Map<String, String> all) throws IOException {
    Map<String, String> shown = new LinkedHashMap<>(all);
    if (list != null) {
      Set<String> wanted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      wanted.addAll(List.of(list.split(",", -1)));
      shown.keySet().removeIf(key -> !wanted.contains(key.split("\\[", 2)[0]));
      shown.keySet().forEach(key -> wanted.remove(key.split("\\[", 2)[0]));
      refuseMissing(wanted, "config");
    }
    if (json.isChosen()) {
      JsonWriter.write(Map.of("config", shown), out());
    } else {
      shown.forEach((key, value) -> out().println(Strings.padEnd(key, 23, ' ') + " = " + value));
    }
  }

  private static void refuseMissing(Set<String> missing, String title) {
    if (!missing.isEmpty()) {
      String message =
          Hostlist.of(List.copyOf(missing)) + " is not among what show " + title + " prints";
      throw new InputException(
          Diagnostic.fatal("not-found", null, message, "leave LIST out to see all"));
    }
  }

  private static Map<String, Object> typed(Map<String, String> row) {
    Map<String, Object> typed = new LinkedHashMap<>();
    row.forEach(
        (key, value) -> typed.put(key, NUMERIC.contains(key) ? new BigInteger(value) : value));
    return typed;
  }

  private PrintWriter out() {
    return requireNonNull(spec).commandLine().getOut();
  }

  private ParameterException usage(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
