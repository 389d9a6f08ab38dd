package org.slurmtwin.emulator.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.emulator.Emulator;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;

/** What tools/emulator/transcripts/rest.sh cannot ask of real Slurm: guards, faults and limits. */
@EnabledOnOs(OS.LINUX)
class RestServerTest {
  private static final String CONF =
      """
      ClusterName=secretname
      SlurmctldHost=ctl
      AccountingStorageType=accounting_storage/slurmdbd
      SelectType=select/cons_tres
      SelectTypeParameters=CR_Core_Memory
      DefMemPerCPU=100
      NodeName=n[1-4] CPUs=4 RealMemory=8000 Features=fast
      PartitionName=main Nodes=ALL Default=YES
      """;
  private static final String NEEDED =
      "'script': '#!/bin/sh', 'environment': ['A=1'], 'current_working_directory': '/tmp'";

  private record Answer(int status, String text) {
    Tree json() {
      return Tree.json(Source.of("answer", text));
    }

    String first(String list, String key) {
      return json().get(list).items().get(0).get(key).text();
    }
  }

  private Emulator emulator;
  private URI address;
  private Map<String, String> headers;

  private static Emulator start() {
    var cluster = SlurmConf.reader().parse(Map.of("slurm.conf", CONF)).cluster();
    return Emulator.start(Scenario.of(cluster, Workload.of(List.of())));
  }

  @BeforeEach
  void serve() {
    emulator = start();
    emulator.setSpeed(0);
    emulator.setRunTime(Duration.ofHours(1), 0);
    address = emulator.serveRest(0);
    headers = Map.of("X-SLURM-USER-TOKEN", emulator.restToken());
  }

  @AfterEach
  void close() {
    emulator.close();
  }

  private Answer send(String method, String path, String body) throws IOException {
    var http = (HttpURLConnection) address.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
    http.setRequestMethod(method);
    headers.forEach(http::setRequestProperty);
    if (!body.isEmpty()) {
      http.setDoOutput(true);
      http.getOutputStream().write(body.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }
    int status = http.getResponseCode();
    try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
      return new Answer(status, new String(in.readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  private Answer get(String path) throws IOException {
    return send("GET", path, "");
  }

  private Answer submit(String fields) throws IOException {
    return send("POST", "/slurm/v0.0.44/job/submit", "{'job': {" + NEEDED + ", " + fields + "}}");
  }

  private String run(String... words) {
    return emulator.run(List.of(words)).out().strip();
  }

  @Test
  void onlyItsOwnUnexpiredTokenForItsOwnUserIsLetIn() throws IOException {
    String own = emulator.restToken();
    String foreign;
    try (Emulator other = start()) {
      foreign = other.restToken();
    }
    String expired = emulator.cluster().tokens().issue(-1);
    for (Map<String, String> refused :
        List.of(
            Map.<String, String>of(),
            Map.of("X-SLURM-USER-TOKEN", "wrong"),
            Map.of("X-SLURM-USER-TOKEN", foreign),
            Map.of("X-SLURM-USER-TOKEN", expired),
            Map.of("X-SLURM-USER-TOKEN", own.substring(0, own.lastIndexOf('.') + 1)),
            Map.of("X-SLURM-USER-TOKEN", own, "X-SLURM-USER-NAME", "somebody"))) {
      headers = refused;
      for (Answer answer :
          List.of(get("/slurm/v0.0.44/ping"), get("/openapi/v3"), submit("'name': 'a'"))) {
        assertThat(answer.status()).isEqualTo(refused.isEmpty() ? 401 : 511);
        assertThat(answer.text()).doesNotContain("secretname", "ctl");
      }
    }
    assertThat(run("squeue", "-h")).isEmpty();

    headers = Map.of("Authorization", run("scontrol", "token").replace("SLURM_JWT=", "Bearer "));
    assertThat(get("/slurm/v0.0.44/ping").first("pings", "pinged")).isEqualTo("UP");
  }

  @Test
  void itListensOnLoopbackUntilItIsClosed() {
    assertThat(address).hasHost("127.0.0.1");
    assertThat(emulator.environment())
        .containsEntry("SLURMRESTD_URL", address.toString())
        .doesNotContainKey("SLURM_JWT");

    emulator.close();

    assertThatThrownBy(() -> new Socket(address.getHost(), address.getPort()).close())
        .isInstanceOf(ConnectException.class);
  }

  @Test
  void aDescriptionAsksForWhatSbatchsOptionsDo() throws IOException {
    Answer answer =
        submit(
            """
        'name': '--wrap=x; y', 'minimum_nodes': 2, 'maximum_nodes': 3, 'constraints': 'fast',
        'excluded_nodes': ['n1', 'n2'], 'shared': ['none'], 'nice': 5.0, 'requeue': false,
        'time_limit': {'set': false, 'infinite': true}, 'memory_per_cpu': {'set': false, 'number': 9},
        'begin_time': {'set': true, 'number': 4000000000}, 'mail_type': ['END', 'TIME=90%'],
        'kill_warning_signal': 'USR1', 'kill_warning_delay': 30, 'immediate': false, 'qos': null
        """);

    assertThat(answer.status()).as(answer.text()).isEqualTo(200);
    assertThat(emulator.run(List.of("scontrol", "show", "job", "1"), Map.of("TZ", "UTC"), "").out())
        .contains("JobName=--wrap=x; y", "NumNodes=2-3", "Features=fast", "ExcNodeList=n[1-2]")
        .contains("Exclusive=NODE", "Nice=5", "Requeue=0", "TimeLimit=UNLIMITED")
        .contains("MinMemoryCPU=100M", "EligibleTime=2096-10-02T07:06:40", "TIME_LIMIT_90");
  }

  @Test
  void severalDescriptionsMakeAHeterogeneousJob() throws IOException {
    String job = "{" + NEEDED + "}";

    send("POST", "/slurm/v0.0.41/job/submit", "{'jobs': [" + job + ", " + job + "]}");

    assertThat(run("squeue", "-h", "-o", "%i").lines()).containsExactlyInAnyOrder("1+0", "1+1");
  }

  @Test
  void whatIsNotSupportedFailsByNameAndWhatSlurmLacksIsAWarning() throws IOException {
    assertThat(submit("'cpu_binding': 'cores'").first("errors", "description"))
        .isEqualTo("The field cpu_binding is not supported by slurmtwin emulate");
    assertThat(get("/slurmdb/v0.0.44/jobs?exit_code=1").first("errors", "description"))
        .isEqualTo("The parameter exit_code is not supported by slurmtwin emulate");
    assertThat(submit("'tasks': 'many'").status()).isEqualTo(422);
    assertThat(get("/slurmdb/v0.0.44/jobs?start_time=junk").status()).isEqualTo(422);
    assertThat(submit("'comment': '" + "x".repeat(16 << 20) + "'").status()).isEqualTo(413);
    assertThat(run("squeue", "-h")).isEmpty();

    assertThat(submit("'colour': 'red'").first("warnings", "source")).isEqualTo("#/job/colour/");
    assertThat(run("squeue", "-h", "-o", "%i")).isEqualTo("1");
  }

  @Test
  void aRequestToSignalThatChoosesNoJobCancelsNone() throws IOException {
    submit("'hold': true");

    assertThat(send("DELETE", "/slurm/v0.0.44/jobs", "{}").status()).isEqualTo(422);
    assertThat(send("DELETE", "/slurm/v0.0.44/job/--me", "").status()).isEqualTo(422);
    send("DELETE", "/slurm/v0.0.44/jobs", "{'jobs': ['9'], 'partition': 'main'}");
    send("POST", "/slurm/v0.0.44/job/1", "{'hold': false}");
    emulator.advance(Duration.ofMinutes(1));

    assertThat(run("squeue", "-h", "-o", "%T")).isEqualTo("RUNNING");
  }

  @Test
  void daemonsThatAreDownGiveSlurmsErrors() throws IOException {
    emulator.apply("crash slurmdbd");
    assertThat(get("/slurmdb/v0.0.44/qos").first("errors", "error_number")).isEqualTo("7000");

    emulator.apply("hang ctl");
    assertThat(get("/slurm/v0.0.44/jobs").status()).isEqualTo(504);

    emulator.apply("crash ctl");
    assertThat(get("/slurm/v0.0.44/nodes").status()).isEqualTo(502);
    assertThat(submit("'name': 'a'").first("errors", "error_number")).isEqualTo("1800");
    assertThat(get("/slurm/v0.0.44/ping").first("pings", "pinged")).isEqualTo("DOWN");
  }

  @Test
  void eachListedPathAnswersInItsVersionAndIsLogged() throws IOException {
    submit("'name': 'a'");
    Map<String, Tree> paths = get("/openapi/v3").json().get("paths").fields();

    assertThat(paths).containsKeys("/slurm/v0.0.41/jobs/", "/slurmdb/v0.0.44/qos/");
    for (String path : paths.keySet()) {
      if (paths.get(path).get("get").isPresent()) {
        Answer answer = get(path.replaceFirst("\\{.*", "1"));
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        assertThat(answer.json().get("meta").get("plugin").get("data_parser").text())
            .endsWith(path.replaceFirst(".*(v0[^/]*).*", "$1"));
      }
    }
    assertThat(get("/slurm/v0.0.40/ping").status()).isEqualTo(404);
    assertThat(emulator.calls()).contains(List.of("slurmrestd", "GET", "/slurm/v0.0.41/jobs/"));
  }
}
