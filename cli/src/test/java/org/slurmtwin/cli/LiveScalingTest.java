package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.cli.live.LiveCommand;
import picocli.CommandLine;

/** The scaling commands, with a script for scontrol and a local server for CycleCloud. */
class LiveScalingTest {
  private final List<String> posts = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @TempDir Path folder;

  @BeforeEach
  void cluster() throws IOException {
    String status =
        Files.readString(Cli.ROOT.resolve("examples/cyclecloud/status.json"))
            .replace(": 20,", ": 1000,")
            .replace(": 4000,", ": 40000,");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/clusters/demo/",
        exchange -> {
          String reply = status; // it has a list of nodes too
          if (exchange.getRequestMethod().equals("POST")) {
            int sets = new ObjectMapper().readTree(exchange.getRequestBody()).get("sets").size();
            posts.add(exchange.getRequestURI() + " " + sets);
            reply =
                "{\"sets\": ["
                    + String.join(",", Collections.nCopies(sets, "{\"added\": 1}"))
                    + "]}";
          }
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(reply.getBytes(UTF_8));
          }
        });
    server.start();
    Files.writeString(
            folder.resolve("scontrol"),
            """
        #!/bin/sh
        case "$*" in
          ping) echo 'Slurmctld(primary) at ctl is UP' ;;
          *config) echo 'ClusterName = demo'; echo 'SuspendExcNodes = (null)' ;;
          *nodes) printf 'NodeName=demo-htc-%d\\n   State=ALLOCATED+CLOUD+POWERING_UP\\n\\n' $(seq 1000) ;;
          *) echo "$*" >>"$0.calls" ;;
        esac
        """)
        .toFile()
        .setExecutable(true);
    Cli made =
        Cli.run(
            "live",
            "initconfig",
            "--cluster-name",
            "demo",
            "--url",
            "http://127.0.0.1:" + server.getAddress().getPort(),
            "--username",
            "ops",
            "--password",
            "s3cret",
            "--config-dir",
            folder,
            "-o",
            config());
    assertThat(made).isEqualTo(new Cli(0, "", ""));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private Path config() {
    return folder.resolve("autoscale.json");
  }

  private void enable() throws IOException {
    Files.writeString(
        config(), Files.readString(config()).replace("\"act\": false", "\"act\": true"));
  }

  private Cli verb(String... words) {
    return Cli.run(
        Stream.of(
                List.of("live"),
                List.of(words),
                List.of("-c", config(), "--bin", folder, "--name", "ctl"))
            .flatMap(List::stream)
            .toArray());
  }

  @Test
  void aThousandNodesTakeOneCreateCallAndNoneUntilItIsEnabled() throws IOException {
    Cli before = verb("resume", "--node-list", "demo-htc-[1-1000]");
    assertThat(before.out()).isEqualTo("would start demo-htc-[1-1000] as Standard_D16ls_v6 spot\n");
    assertThat(before.err()).contains("nothing is changed until");
    enable();
    assertThat(verb("resume", "--node-list", "demo-htc-[1-1000]", "--dry-run").out())
        .isEqualTo(before.out());
    assertThat(posts).isEmpty();

    assertThat(verb("resume", "--node-list", "demo-htc-[1-1000]").status()).isZero();
    assertThat(verb("resume", "--node-list", "demo-htc-[1-1000]", "--no-wait").status()).isZero();
    assertThat(posts).containsExactly("/clusters/demo/nodes/create 1000");
  }

  @Test
  void keepAliveAddsRemovesAndSets() throws IOException {
    enable();
    verb("keep_alive", "--node-list", "a[1-2]");
    verb("keep_alive", "--node-list", "a1", "-r");
    verb("keep_alive", "--node-list", "a3", "--set");
    verb("keep_alive", "--node-list", "a4", "--dry-run");

    assertThat(Files.readAllLines(folder.resolve("scontrol.calls")))
        .containsExactly(
            "update SuspendExcNodes+=a[1-2]",
            "update SuspendExcNodes-=a1",
            "update SuspendExcNodes=a3");
  }

  @Test
  void theSavedStatusFeedsTheOfflineCommands() throws IOException {
    Path saved = folder.resolve("cluster-status.json");

    assertThat(Cli.run("live", "status", "-c", config(), "-o", saved).status()).isZero();
    assertThat(Cli.run("partitions", "--status", saved).out()).contains("demo-htc-[1-1000]");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(saved)))
        .isEqualTo("rw-------");
  }

  @Test
  void nodesListsTheArraysVmsAndNotTheController() {
    Cli listed =
        Cli.run(
            "live",
            "nodes",
            "-c",
            config(),
            "--bin",
            folder,
            "-o",
            "nodearray,name",
            "-F",
            "table_headerless");

    assertThat(listed).isEqualTo(new Cli(0, "hpc demo-hpc-1\n", ""));
  }

  @Test
  void thePasswordIsNeverPrinted() {
    assertThat(Cli.run("live", "config", "-c", config()).out())
        .contains("\"policy\": \"resilient\"", "\"password\": \"REMOVED\"")
        .doesNotContain("s3cret");
    Cli refused =
        Cli.run(
            "live",
            "initconfig",
            "--cluster-name",
            "c",
            "--url",
            "u",
            "--username",
            "u",
            "--config-dir",
            "d",
            "--password",
            "s3cret");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.out() + refused.err()).doesNotContain("s3cret");
  }

  @Test
  void aMissingScontrolIsAnErrorOfOneLine() throws IOException {
    Files.delete(folder.resolve("scontrol"));
    enable();

    assertThat(verb("suspend", "--node-list", "n1"))
        .isEqualTo(
            new Cli(1, "", "fatal[cluster]: scontrol is not installed, or not on the PATH\n"));
  }

  @Test
  void everyCommandShowsAnExample() {
    assertThat(Cli.run("live", "--help").out()).contains("register-node", "wait_for_resume");
    for (CommandLine command : LiveCommand.withSubcommands().getSubcommands().values()) {
      assertThat(Cli.run("live", command.getCommandName(), "--help").out())
          .contains("Example", "slurmtwin live " + command.getCommandName());
    }
  }
}
