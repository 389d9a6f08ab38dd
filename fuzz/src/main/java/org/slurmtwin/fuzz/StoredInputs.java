package org.slurmtwin.fuzz;

import static com.google.common.base.Verify.verify;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.slurmtwin.fuzz.Parser.neverRefusing;
import static org.slurmtwin.fuzz.Parser.ofFile;
import static org.slurmtwin.fuzz.Parser.ofLine;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.slurmtwin.cloud.gcp.BlueprintReader;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.emulator.submit.RunTime;
import org.slurmtwin.fuzz.Parser.Input;
import org.slurmtwin.live.cloud.internal.AutoscaleConfig;
import org.slurmtwin.live.scaling.internal.StateFiles;
import org.slurmtwin.live.snapshot.Forecast;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.explain.Explanation;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.study.sweep.Sweep;

/** What the product wrote and reads again, and the few settings that no other target reaches. */
final class StoredInputs {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String KEPT = "cli/src/test/resources/released/0.2/";
  private static final List<String> RESULT =
      List.of("jobs.csv", "timeline.csv", "node_states.csv", "power.csv");
  private static final List<String> SWEEP =
      List.of("sweep.json", "parts/44485000337e80aa-1-1.jsonl", "parts/44485000337e80aa-2-1.jsonl");
  private static final List<String> SNAPSHOT =
      List.of("scenario.yaml", "slurm.conf", "jobs.csv", "accounts.sh", "usage.txt");

  private StoredInputs() {}

  static List<Parser> parsers() {
    return List.of(
        neverRefusing("fuzz/seeds/model-cluster.txt", true, in -> json(in, Cluster.class)),
        neverRefusing("fuzz/seeds/model-job.txt", true, in -> json(in, Job.class)),
        neverRefusing("fuzz/seeds/model-summary.txt", true, in -> json(in, Summary.class)),
        result("jobs.csv"),
        result("timeline.csv"),
        result("node_states.csv"),
        sweep(SWEEP.get(0)),
        sweep(SWEEP.get(1)),
        ofFile(
            KEPT + "snapshot/history.csv",
            in -> Forecast.of(copyWith("snapshot", SNAPSHOT, "history.csv", in))),
        ofFile(
            "live/src/test/resources/**/state-v1.json",
            in -> StateFiles.load(in.scratch(), in.bytes())),
        ofFile(
            "examples/*/autoscale.json",
            in -> AutoscaleConfig.read(in.file(), warning -> {}).effective()),
        ofFile("fuzz/seeds/slurm.conf.tpl", StoredInputs::confTemplate),
        ofLine("fuzz/seeds/values.txt", in -> RunTime.parse(in.text())));
  }

  /** Jackson's exception is the diagnostic here. What it accepts must survive another round. */
  private static <T> void json(Input in, Class<T> type) throws IOException {
    T value;
    try {
      value = JSON.readValue(in.text(), type);
    } catch (JsonProcessingException refused) {
      return;
    }
    if (value != null) {
      String written = JSON.writeValueAsString(value);
      verify(JSON.readValue(written, type).toString().equals(value.toString()), "%s", written);
    }
  }

  private static Parser result(String file) {
    return ofFile(
        KEPT + "result/" + file,
        in -> {
          Path folder = copyWith("result", RESULT, file, in);
          verify(!Explanation.ofNode(folder, "spot1").toString().isEmpty());
          verify(!Explanation.ofJob(folder, "scan_2").toString().isEmpty());
        });
  }

  private static Parser sweep(String file) {
    return ofFile(
        KEPT + "sweep/" + file,
        in -> {
          Path folder = copyWith("sweep", SWEEP, file, in);
          verify(!Sweep.merge(List.of(folder)).toString().isEmpty());
        });
  }

  /** Returns a copy of a stored folder, in which one file holds the input. */
  private static Path copyWith(String kept, List<String> files, String changed, Input in)
      throws IOException {
    Path folder = in.scratch().resolve(kept + "-" + changed.replace('/', '-'));
    if (!Files.exists(folder.resolve(changed))) {
      for (String file : files) {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.copy(Path.of(KEPT, kept, file), folder.resolve(file), REPLACE_EXISTING);
      }
    }
    Files.write(folder.resolve(changed), in.bytes());
    return folder;
  }

  private static void confTemplate(Input in) throws IOException {
    Path blueprint = in.scratch().resolve("blueprint.yaml");
    if (!Files.exists(blueprint)) {
      Files.writeString(
          blueprint,
          Files.readString(Path.of("examples/clouds/gcp/blueprint.yaml"))
              + "        settings: {slurm_conf_tpl: input}\n");
    }
    in.file();
    Generator.of(new BlueprintReader().read(blueprint)).all();
  }
}
