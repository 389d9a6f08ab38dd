package org.slurmtwin.live.cloud.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.Fakes;
import org.slurmtwin.live.cloud.internal.LocalCycleCloud.Fault;
import org.slurmtwin.live.cloud.internal.Provider.Order;
import org.slurmtwin.live.cloud.internal.Provider.Receipt;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.cloud.Limit;

class CycleCloudTest {
  private static final String HPC = "Standard_HB120rs_v3";

  @TempDir Path folder;
  private LocalCycleCloud server;

  @BeforeEach
  void start() throws IOException {
    server = new LocalCycleCloud(HttpServer.create(Fakes.ANY_PORT, 0));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Provider client(String scheme, String password, String more) throws IOException {
    String json =
        "{'cluster_name': 'my demo', 'url': '%s://127.0.0.1:%d/', 'username': 'ops', 'password': '%s', %s}"
            .formatted(scheme, server.port(), password, more);
    var config =
        AutoscaleConfig.read(
            Files.writeString(folder.resolve("autoscale.json"), json.replace('\'', '"')),
            warning -> {});
    return new CycleCloud(config, new CycleCloudHttp(config, warning -> {}, Duration.ofMillis(1)));
  }

  private Provider client() throws IOException {
    return client("http", "s3cret", "'slurmtwin': {'arrays': {'htc': {'fallback': 'regular'}}}");
  }

  private static List<Order> orders(Provider cloud, int count) throws IOException {
    Pool hpc = cloud.list().pools().get(0);
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> new Order("demo-hpc-" + n, hpc, hpc.offers().get(0)))
        .toList();
  }

  @Test
  void readsEachStateOfANode() throws IOException {
    server.add("a", "hpc", HPC, "Ready", "Started").put("KeepAlive", true);
    server.add("b", "hpc", HPC, "Preparing", "Started");
    server.add("c", "hpc", HPC, "Failed", "Started").put("StatusMessage", "A script failed");
    server.add("d", "hpc", HPC, "Failed", "Started").put("StatusMessage", "Not enough capacity");
    server.add("e", "hpc", HPC, "Ready", "Terminated");
    server.add("f", "hpc", HPC, "Off", "Terminated");

    Map<String, Machine> found = new TreeMap<>(client().list().machines());

    assertThat(found.values())
        .extracting(Machine::status)
        .containsExactly(
            Vm.Status.READY,
            Vm.Status.STARTING,
            Vm.Status.FAILED,
            Vm.Status.REFUSED,
            Vm.Status.STOPPING);
    assertThat(found.values())
        .filteredOn(Machine::keepAlive)
        .extracting(Machine::node)
        .containsExactly("a");
  }

  @Test
  void arraysAndFallbacksShareOneCreateCallAndADeallocatedNodeIsWoken() throws IOException {
    server.add("demo-hpc-2", "hpc", HPC, "Deallocated", "Deallocated");
    Provider cloud = client();
    List<Order> orders = new ArrayList<>(orders(cloud, 2));
    Pool htc = cloud.list().pools().get(1);
    orders.add(new Order("demo-htc-1", htc, htc.offers().get(1)));

    assertThat(cloud.calls(orders).stream().map(call -> cloud.start(call).accepted()))
        .containsExactly(Set.of("demo-hpc-1", "demo-htc-1"), Set.of("demo-hpc-2"));
    assertThat(server.requests).endsWith("POST /nodes/create", "POST /nodes/start");
    assertThat(server.bodies.get(0).get("sets"))
        .isEqualTo(
            new ObjectMapper()
                .readTree(
                    """
        [{"nodearray": "hpc", "count": 1, "nameFormat": "demo-hpc-1", "placementGroupId": "Standard_HB120rs_v3_pg0",
          "definition": {"machineType": "Standard_HB120rs_v3"}},
         {"nodearray": "htc", "count": 1, "nameFormat": "demo-htc-1", "nodeAttributes": {"Interruptible": false},
          "definition": {"machineType": "Standard_D16ls_v6"}}]"""));
  }

  @ParameterizedTest
  @EnumSource(names = {"UNAVAILABLE", "THROTTLED", "ERROR_AFTER", "SILENT_AFTER", "CUT_OFF"})
  void aRepeatedCreateMakesEachVmOnce(Fault fault) throws IOException {
    Provider cloud = client("http", "s3cret", "'slurmtwin': {'timeout': 3}");
    List<Order> orders = orders(cloud, 3);
    server.faults.add(fault);

    assertThat(cloud.start(orders).accepted()).hasSize(3);
    assertThat(server.created).hasValue(3);
    assertThat(server.bodies).hasSizeGreaterThan(1).containsOnly(server.bodies.get(0));
  }

  /** An array of two sizes, of which those named are invalid. */
  private Provider.Inventory twoSizes(String slurm, String... invalid) throws IOException {
    String buckets =
        Stream.of("Standard_F2s_v2", "Standard_F4s_v2")
            .map(
                size ->
                    "{'definition': {'machineType': '"
                        + size
                        + "'}, "
                        + (List.of(invalid).contains(size)
                            ? "'valid': false, 'invalidReason': 'NotActivated'}"
                            : "'maxCount': 4, 'familyQuotaCoreCount': 8}"))
            .collect(Collectors.joining(", "));
    server.status =
        ("{'nodearrays': [{'name': 'a', 'nodearray': {'Configuration': {'slurm': {'hpc': false"
                + slurm
                + "}}}, 'buckets': ["
                + buckets
                + "]}]}")
            .replace('\'', '"');
    return client(
            "http",
            "s3cret",
            "'slurmtwin': {'arrays': {'a': {'fallback': 'Standard_F4s_v2 spot'}}}")
        .list();
  }

  /** Returns the size that the node gets, and how many VMs of it may be started. */
  private static String claimed(Provider.Inventory inventory, String name, String... features) {
    var node =
        new NodeStatus(
            name,
            name,
            NodeState.parse("IDLE+CLOUD"),
            "",
            List.of(),
            List.of(features),
            1,
            0,
            1,
            0,
            0,
            0,
            "");
    return inventory.pools().stream()
        .filter(pool -> pool.claims().test(node))
        .map(pool -> pool.offers().get(0))
        .map(offer -> offer.name() + " " + offer.limits().get(0).freeVms(offer.size()))
        .findFirst()
        .orElse("none");
  }

  @Test
  void nodesOfAnInvalidSizeStayOursButGetNoNewVm() throws IOException {
    Provider.Inventory one = twoSizes("", "Standard_F2s_v2");
    assertThat(claimed(one, "a-f2s-v2-1")).isEqualTo("Standard_F2s_v2 0");
    assertThat(claimed(one, "a-f4s-v2-1")).isEqualTo("Standard_F4s_v2 4");
    assertThat(claimed(one, "a-1"))
        .as("as named while the size was invalid")
        .isEqualTo("Standard_F4s_v2 4");
    assertThat(one.remarks()).anyMatch(line -> line.contains("NotActivated"));
    assertThat(claimed(twoSizes("", "Standard_F2s_v2", "Standard_F4s_v2"), "a-f4s-v2-1"))
        .isEqualTo("Standard_F4s_v2 0");
  }

  @Test
  void aDynamicNodeThatNamesNoSizeGetsTheFirstValidOne() throws IOException {
    String dynamic = ", 'dynamic_feature': 'dyn'";
    assertThat(claimed(twoSizes(dynamic), "x", "dyn")).isEqualTo("Standard_F2s_v2 4");
    assertThat(claimed(twoSizes(dynamic), "x", "dyn", "standard_f4s_v2"))
        .isEqualTo("Standard_F4s_v2 4");
    assertThat(claimed(twoSizes(dynamic), "x", "other")).isEqualTo("none");
    assertThat(claimed(twoSizes(dynamic, "Standard_F2s_v2"), "x", "dyn"))
        .isEqualTo("Standard_F4s_v2 4");
    assertThat(claimed(twoSizes(dynamic, "Standard_F2s_v2"), "x", "dyn", "Standard_F2s_v2"))
        .isEqualTo("Standard_F2s_v2 0");
  }

  @Test
  void aSpotFallbackIsNotHeldToTheFamilysQuota() throws IOException {
    assertThat(twoSizes("").pools().get(0).offers())
        .extracting(
            offer -> offer.limits().stream().anyMatch(limit -> limit.scope() == Limit.Scope.FAMILY))
        .containsExactly(true, false);
  }

  @Test
  void aShortCountNamesTheNodesThatAreLacking() throws IOException {
    Provider cloud = client();
    server.capacity = 1;

    Receipt receipt = cloud.start(orders(cloud, 2));

    assertThat(receipt.accepted()).containsExactly("demo-hpc-1");
    assertThat(receipt.refused()).isEqualTo(Map.of("demo-hpc-2", "Out of quota"));
  }

  @Test
  void aConflictThatNoEarlierTryExplainsIsARefusal() throws IOException {
    Provider cloud = client();
    List<Order> orders = orders(cloud, 1);
    server.faults.add(Fault.INVALID);

    assertThat(cloud.start(orders).refused())
        .isEqualTo(Map.of("demo-hpc-1", "CycleCloud answered 409"));
    assertThat(server.bodies).hasSize(1);
  }

  @Test
  void fiveFailuresLeaveACreateInDoubt() throws IOException {
    Provider cloud = client();
    List<Order> orders = orders(cloud, 1);
    server.faults.addAll(Collections.nCopies(6, Fault.UNAVAILABLE));

    Receipt receipt = cloud.start(orders);

    assertThat(receipt.accepted()).isEmpty();
    assertThat(receipt.refused()).isEmpty();
    assertThat(receipt.trouble()).endsWith("failed 5 times: it answered 503");
    assertThat(server.faults).hasSize(1);
  }

  @Test
  void aShutdownGoesByIdAndMayFailInPart() throws IOException {
    server.add("a", "hpc", HPC, "Ready", "Started");
    server.add("b", "hpc", HPC, "Ready", "Started").put("Locked", true);
    Provider cloud = client();

    Receipt receipt = cloud.stop(List.copyOf(cloud.list().machines().values()));

    assertThat(receipt.accepted()).containsExactly("a");
    assertThat(receipt.refused()).isEqualTo(Map.of("b", "It is locked"));
  }

  @Test
  void aListingIsWholeOrIsAnError() throws IOException {
    server.add("a", "hpc", HPC, "Ready", "Started");
    server.faults.addAll(List.of(Fault.CUT_OFF, Fault.NONE, Fault.CUT_OFF));
    assertThat(client().list().machines()).containsOnlyKeys("a");

    server.faults.addAll(
        List.of(
            Fault.NONE, Fault.CUT_OFF, Fault.CUT_OFF, Fault.CUT_OFF, Fault.CUT_OFF, Fault.CUT_OFF));
    assertThatThrownBy(client()::list)
        .isInstanceOf(SourceException.class)
        .hasMessageContaining("cut off");
    server.status = "{}";
    assertThatThrownBy(client()::list).hasMessageContaining("no list of nodearrays");
  }

  @Test
  void aWrongPasswordIsTriedOnceAndNotShown() throws IOException {
    assertThatThrownBy(client("http", "wr0ng", "")::list)
        .hasMessageContaining("check username and password")
        .hasMessageNotContaining("wr0ng");
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void staticNodesAreKnownByNameAndDynamicOnesByFeature() throws IOException {
    server.status = server.status.replace("\"use_pcpu\": false", "\"dynamic_feature\": \"dyn\"");
    List<Pool> pools = client().list().pools();
    Function<String, List<String>> claimants =
        name ->
            pools.stream()
                .filter(
                    pool ->
                        pool.claims()
                            .test(
                                new NodeStatus(
                                    name,
                                    "",
                                    NodeState.parse("IDLE+CLOUD"),
                                    "",
                                    List.of(),
                                    List.of(name),
                                    1,
                                    0,
                                    1,
                                    0,
                                    0,
                                    0,
                                    "")))
                .map(Pool::name)
                .toList();

    assertThat(Stream.of("demo-hpc-99", "dyn", "demo-hpc-x").map(claimants))
        .containsExactly(List.of("hpc"), List.of("htc"), List.of());
  }

  @Test
  void fallbacksThatCycleCloudLacksAreNamed() throws IOException {
    Provider cloud =
        client(
            "http", "s3cret", "'slurmtwin': {'arrays': {'hpc': {'fallback': 'Big'}, 'hcp': {}}}");

    assertThat(cloud.list().remarks())
        .satisfiesExactly(
            first -> assertThat(first).contains("fall back on Big"),
            second -> assertThat(second).contains("array hcp"));
  }

  @Test
  void retriesFailedNodes() throws IOException {
    client().retryFailed();

    assertThat(server.requests).containsExactly("POST /cloud/actions/retry/my%20demo");
  }

  @Test
  void certificatesAreCheckedUnlessTheSettingsSayOtherwise() throws Exception {
    server.close();
    server = new LocalCycleCloud(selfSigned());

    assertThatThrownBy(client("https", "s3cret", "")::list).hasMessageContaining("is not trusted");
    assertThat(server.requests).isEmpty();
    assertThat(client("https", "s3cret", "'slurmtwin': {'ca_file': 'ca.pem'}").list().pools())
        .hasSize(3);
    assertThat(client("https", "s3cret", "'verify_certificates': false").list().pools()).hasSize(3);
  }

  private HttpsServer selfSigned() throws Exception {
    Path file = folder.resolve("keys.p12");
    char[] password = "changeit".toCharArray();
    Process keytool =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/keytool",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                "cc",
                "-dname",
                "CN=cc",
                "-ext",
                "SAN=ip:127.0.0.1",
                "-keystore",
                file.toString(),
                "-storepass",
                "changeit")
            .start();
    assertThat(keytool.waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), password);
    Files.writeString(
        folder.resolve("ca.pem"),
        "-----BEGIN CERTIFICATE-----\n"
            + Base64.getMimeEncoder().encodeToString(store.getCertificate("cc").getEncoded())
            + "\n-----END CERTIFICATE-----\n");
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    HttpsServer secure = HttpsServer.create(Fakes.ANY_PORT, 0);
    secure.setHttpsConfigurator(new HttpsConfigurator(context));
    return secure;
  }
}
