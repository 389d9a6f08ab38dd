package org.slurmtwin.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.model.InputException;

/** Every public or recorded export is read with its job count, or refused with the cause. */
class PublicExportsTest {
  private static final Map<String, String> COLUMNS =
      Map.of(
          "xdmod",
          "JobID JobIDRaw Cluster Partition QOS Account Group GID User UID Submit Eligible Start End Elapsed ExitCode State NNodes NCPUS ReqCPUS ReqMem ReqTRES AllocTRES Timelimit NodeList JobName",
          "sonar",
          "JobID JobIDRaw User Account State Start End AveCPU AveDiskRead AveDiskWrite AveRSS AveVMSize ElapsedRaw ExitCode Layout MaxRSS MaxVMSize MinCPU ReqCPUS ReqMem ReqNodes Reservation Submit Suspended SystemCPU TimelimitRaw UserCPU NodeList Partition AllocTRES Priority JobName",
          "eagle",
          "JobID User Account Partition QOS x NNodes NCPUS x x Submit Start End ElapsedRaw State JobName WorkDir x",
          "exporter",
          "jobid jobname nodelist nnodes partition exitcode derivedexitcode state user start submit end reason");

  @ParameterizedTest
  @CsvSource({
    "cirrus-2024q1.csv, , 11635",
    "eagle-2019-sample.csv, , lacks the column Submit",
    "eagle-2019-sample.csv, eagle, 1000",
    "json-21.08.json, , 1",
    "json-22.05.json, , 1",
    "json-23.02.json, , 1",
    "json-23.11.json, , 1",
    "json-rest-24.05.json, , 1",
    "json-rest-25.11.json, , 1",
    "kabre-2024.txt, , lacks the column Elapsed",
    "slurm2sql-2019.txt, , 2",
    "sonar-2024-steps.txt, sonar, 29",
    "sonar-2025-steps.txt, sonar, 122",
    "ub-all-columns-jan2021.txt, , 12",
    "ub-all-columns-multiline.txt, , 2",
    "ub-all-columns-oct2021.txt, , 1",
    "xdmod-arrays.txt, xdmod, 6",
    "xdmod-phillips.txt, xdmod, 4285",
    "xdmod-pozidriv.txt, xdmod, 11704",
    "xdmod-pozidriv.txt, , --columns",
    "../ub-micro/sacct.txt, , 500"
  })
  void publicExports(String file, String columns, String outcome) {
    check(Samples.publicData("traces/sacct/" + file + ".gz"), columns, outcome);
  }

  @ParameterizedTest
  @CsvSource({
    "sacct-P.txt, , 23",
    "sacct-p-trailing.txt, , 23",
    "sacct-X-P.txt, , 23",
    "sacct-X-P-duplicates.txt, , 24",
    "sacct-all-fields.txt, , 2",
    "sacct-exporter.txt, exporter, 13",
    "sacct-since.txt, , 23",
    "sacct-time-epoch.txt, , 23",
    "sacct-time-zone.txt, , 23",
    "sacct.json, , 6",
    "sacct.txt, , lacks the column Submit",
    "sacct-X.txt, , lacks the column Submit",
    "sacct-delimiter.txt, , lacks the column Submit",
    "sacct-time-custom.txt, , SLURM_TIME_FORMAT",
    "sacct-time-relative.txt, , SLURM_TIME_FORMAT"
  })
  void recordedExports(String file, String columns, String outcome) {
    for (String release : List.of("22.05", "24.11", "26.05")) {
      check(Path.of("src/test/resources/sacct", release, file), columns, outcome);
    }
  }

  private static void check(Path file, String columns, String outcome) {
    ReadOptions options =
        columns == null
            ? ReadOptions.DEFAULT
            : ReadOptions.DEFAULT.withColumns(
                List.of(COLUMNS.getOrDefault(columns, "").split(" ")));
    if (Character.isDigit(outcome.charAt(0))) {
      assertThat(Samples.jobs(Workload.read(file, options)))
          .as("%s", file)
          .hasSize(Integer.parseInt(outcome));
    } else {
      assertThatThrownBy(() -> Workload.read(file, options))
          .isInstanceOf(InputException.class)
          .hasMessageContaining(outcome);
    }
  }
}
