package org.slurmtwin.cli.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.base.Joiner;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.SlurmVersionOption;
import org.slurmtwin.cli.common.StandardInput;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Origin;
import org.slurmtwin.topology.allocation.Allocation;
import org.slurmtwin.topology.placement.Placer;
import org.slurmtwin.topology.placement.Placer.Answer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "place",
    description = {
      "Show which nodes Slurm would give each of a series of jobs.",
      "Reads one line of sbatch options at a time and answers each with a line of JSON. The cluster"
          + " starts empty, and a job that starts keeps its nodes."
    },
    footer = {"", "Example:", "  echo '-N2 --exclusive' | slurmtwin place --conf slurm.conf"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class PlaceCommand implements Callable<Integer> {
  private static final int LONGEST_LINE = 1 << 20;

  @Spec private CommandSpec spec;
  @ParentCommand private StandardInput main;
  @Mixin private SlurmVersionOption version;

  @Option(
      names = "--conf",
      required = true,
      paramLabel = "FILE",
      description = "The slurm.conf; gres.conf and the topology are found beside it.")
  private Path conf;

  @Parameters(
      arity = "0..1",
      paramLabel = "REQUESTS",
      description = "A file of such lines. Default: standard input.")
  private @Nullable Path requests;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    SlurmConf read = SlurmConf.reader().version(version.orNewest()).lenient().read(conf);
    read.adjustments().forEach(err::println);
    read.warnings().forEach(err::println);
    var placer = new Placer(read.cluster());
    for (String setting : placer.notModelled()) {
      err.println(Diagnostic.warning("not-modelled", null, setting + " has no effect here", ""));
    }
    err.flush();
    if (requests == null || requests.toString().equals("-")) {
      return answerAll(placer, "standard input", main.in());
    }

    try (InputStream in = InputFiles.open(requests)) {
      return answerAll(placer, requests.toString(), in);
    }
  }

  private int answerAll(Placer placer, String source, InputStream in) throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Reader text = new BufferedReader(new InputStreamReader(TextFiles.decoded(source, in), UTF_8));
    int status = 0;
    int number = 0;
    for (String line; (line = nextLine(text, source, ++number)) != null; ) {
      String options = line.strip();
      if (options.isEmpty() || (options.startsWith("#") && !options.startsWith("#SBATCH"))) {
        continue;
      }
      try {
        JobRequest request = Sbatch.parse(line.replaceFirst("^#SBATCH", "       "));
        if (request.isHeterogeneous()) {
          throw new CommandLineException(
              "a heterogeneous job is started by backfill, which place does not have",
              line.lastIndexOf(" :") + 1,
              1,
              "give each component a line of its own, or use simulate");
        }
        out.println(json(placer.place(request), Placer.notModelled(request)));
      } catch (CommandLineException e) {
        err.println(e.toDiagnostic("bad-option", Origin.ofLine(source, number, line)));
        out.println(json(new Answer.Rejected(String.valueOf(e.getMessage())), List.of()));
        status = 1;
      }
      // Whoever is at the other end may wait for this answer before asking again.
      err.flush();
      out.flush();
    }
    return status;
  }

  private static @Nullable String nextLine(Reader text, String source, int number)
      throws IOException {
    var line = new StringBuilder();
    int c;
    while ((c = text.read()) >= 0 && c != '\n') {
      boolean afterReturn = !line.isEmpty() && line.charAt(line.length() - 1) == '\r';
      if (c == 0 || line.length() == LONGEST_LINE || (afterReturn && c != '\r')) {
        String cause =
            c == 0
                ? "this is not UTF-8 text"
                : afterReturn
                    ? "lines end in a bare carriage return"
                    : "the line is longer than 1 MiB";
        throw new InputException(
            Diagnostic.fatal(
                line.length() == LONGEST_LINE ? "too-large" : "unreadable-file",
                Origin.ofLine(source, number, ""),
                cause,
                "give UTF-8 text with the sbatch options of one job on each line"));
      }
      if (c != '\uFEFF') {
        line.append((char) c);
      }
    }
    return c < 0 && line.isEmpty() ? null : line.toString().stripTrailing();
  }

  private static String json(Answer answer, List<String> notModelled) {
    Map<String, Object> fields;
    if (answer instanceof Answer.Runs runs) {
      Allocation got = runs.allocation();
      fields = object("result", "runs", "nodelist", runs.nodes());
      fields.put("cpus", IntStream.range(0, got.size()).mapToLong(got::cpus));
      fields.put("memory", IntStream.range(0, got.size()).mapToLong(got::memoryMb));
      fields.put("gpus", IntStream.range(0, got.size()).mapToLong(got::gpus));
      if (!got.totalGres().isEmpty()) {
        fields.put(
            "gres",
            IntStream.range(0, got.size())
                .mapToObj(k -> Joiner.on(',').join(got.gres(k)))
                .toList());
        fields.put(
            "gpu_indexes", IntStream.range(0, got.size()).mapToObj(got::gpuIndexes).toList());
      }
    } else if (answer instanceof Answer.Waits waits) {
      fields = object("result", "waits", "reason", waits.reason());
    } else {
      fields = object("result", "refused", "message", ((Answer.Rejected) answer).message());
    }
    if (!notModelled.isEmpty()) {
      fields.put("not_modelled", notModelled);
    }
    return JsonWriter.compact(fields);
  }
}
