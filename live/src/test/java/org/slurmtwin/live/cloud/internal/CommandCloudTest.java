package org.slurmtwin.live.cloud.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.live.Fakes;
import org.slurmtwin.live.cloud.internal.Provider.Order;
import org.slurmtwin.live.cloud.internal.Provider.Receipt;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.Limit;

class CommandCloudTest {
  private static final String CONFIG =
      """
      {"cluster_name": "lab", "slurmtwin": {"cloud": "command", "timeout": 60,
        "commands": {"start": ["./start", "a b;$HOME"], "stop": ["./stop"], "list": ["./list"]},
        "arrays": {"batch": {"nodes": "n[1-4]", "size": "small", "spot": true, "fallback": ["regular", "large spot"], "max_count": 3}}}}
      """;

  @TempDir Path folder;

  private Provider cloud(String config, String listing) throws IOException {
    Fakes.program(folder, "list", listing);
    return AutoscaleConfig.read(
            Files.writeString(folder.resolve("autoscale.json"), config), warning -> {})
        .provider(warning -> {});
  }

  private Receipt start(String script) throws IOException {
    Fakes.program(folder, "start", script);
    Provider cloud = cloud(CONFIG, "true");
    Pool pool = cloud.list().pools().get(0);
    return cloud.start(
        Stream.of("n1", "n2").map(node -> new Order(node, pool, pool.offers().get(2))).toList());
  }

  @Test
  void readsAListing() throws IOException {
    Provider.Inventory found =
        cloud(
                CONFIG,
                "echo 'n1 READY spot size=large keep-alive place=r1 address=10.0.0.1'; echo; echo ctl ready")
            .list();

    assertThat(found.machines().get("n1"))
        .isEqualTo(
            new Machine("n1", "", "", Vm.Status.READY, "large", true, true, "r1", "", "10.0.0.1"));
    assertThat(found.pools().get(0).offers())
        .extracting(Offer::name)
        .containsExactly("small spot", "small", "large spot");
    assertThat(found.pools().get(0).offers().get(0).limits())
        .extracting(Limit::used)
        .containsExactly(1L);
  }

  @ParameterizedTest
  @CsvSource({
    "echo n1 ready; echo token=abc >&2; exit 3, exited with 3: token=REMOVED",
    "echo n1 ready; echo n2, line 2",
    "echo n1 ready keepalive, line 1"
  })
  void aListingThatIsNotWholeIsAnError(String script, String message) throws IOException {
    assertThatThrownBy(cloud(CONFIG, script)::list)
        .isInstanceOf(SourceException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aProgramThatHangsIsKilled() throws IOException {
    Provider cloud = cloud(CONFIG.replace("60", "1"), "echo n1 ready; sleep 60");

    assertThatThrownBy(cloud::list)
        .hasMessageMatching(".*(was killed; it has 1|no answer within 3) s");
  }

  @Test
  void aStartGetsItsArgumentsUntouchedAndMayRefuseSomeNodes() throws IOException {
    Receipt receipt =
        start("printf '%s\\n' \"$@\" >\"$0.arguments\"; echo refused n2 sold out; echo refused n9");

    assertThat(Files.readAllLines(folder.resolve("start.arguments")))
        .containsExactly("a b;$HOME", "batch", "large", "spot", "n1", "n2");
    assertThat(receipt).isEqualTo(new Receipt(Set.of("n1"), Map.of("n2", "sold out"), ""));
  }

  @Test
  void aFailedStartLeavesItsNodesInDoubt() throws IOException {
    assertThat(start("exit 1"))
        .isEqualTo(new Receipt(Set.of(), Map.of(), "the start program exited with 1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"timeout\": 60 | \"timeot\": 3 | did you mean timeout?",
        "\"timeout\": 60 | \"act\": \"yes\" | is not known here",
        "[\"./stop\"] | \"./stop --now\" | stop must be a list",
        "n[1-4] | n[4-1 | write a hostlist",
        "\"arrays\": { | \"arrays\": {\"more\": {\"nodes\": \"n4\", \"size\": \"x\"}, | n4 is in two arrays",
        "\"cloud\": \"command\", | '' | url is missing"
      })
  void badSettingsAreRefusedWithTheirPlace(String good, String bad, String message) {
    assertThatThrownBy(() -> cloud(CONFIG.replace(good, bad), "true"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message)
        .hasMessageContaining("autoscale.json:");
  }
}
