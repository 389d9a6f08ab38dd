package org.slurmtwin.live.monitor;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.live.Fakes;

class WebhookTest {
  private final Deque<Integer> statuses = new ConcurrentLinkedDeque<>();
  private final List<String> received = new CopyOnWriteArrayList<>();
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  private HttpServer server;
  private Webhook webhook;

  @BeforeEach
  void start() throws IOException {
    server =
        Fakes.server(
            exchange -> {
              received.add(
                  new ObjectMapper().readTree(exchange.getRequestBody()).path("text").asText());
              int status = requireNonNullElse(statuses.poll(), 200);
              if (status == 0) {
                exchange.close(); // with no answer
                return;
              }
              if (status == 429) {
                exchange.getResponseHeaders().set("Retry-After", "30");
              }
              Fakes.reply(
                  exchange,
                  status,
                  status == 404 ? "channel_not_found" : "no page " + exchange.getRequestURI());
            });
    webhook =
        new Webhook(
            Fakes.url(server.getAddress(), "/services/T0/hush"),
            warnings::add,
            Duration.ofMillis(1));
  }

  @AfterEach
  void stop() {
    server.stop(0);
    assertThat(warnings).noneMatch(warning -> warning.contains("hush"));
  }

  @Test
  void keepsToTheRateLimitAndRetries() {
    statuses.addAll(List.of(429, 500, 0));
    webhook.send("a \"b\"\n<!channel> & c");
    webhook.send("x".repeat(50_000));
    webhook.close();

    assertThat(warnings)
        .map(text -> text.replaceAll(".* again in ", ""))
        .containsExactly("30 s", "4 s", "8 s");
    assertThat(received).hasSize(5).startsWith("a \"b\"\n&lt;!channel&gt; &amp; c");
    assertThat(received.get(4)).hasSize(4000);
  }

  @Test
  void givesUpOnARefusalAtOnceAndOnADeadHookInTheEnd() throws InterruptedException {
    statuses.addAll(List.of(404, 0, 0, 0));

    assertThat(webhook.deliver("one", 3)).isFalse();
    assertThat(warnings)
        .containsExactly("the webhook answered 404 channel_not_found; the message is dropped");
    assertThat(webhook.deliver("two", 3)).isFalse();
    assertThat(webhook.deliver("three", 3)).isTrue();
  }

  @Test
  void readsItsFileWithoutEverQuotingIt(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("endpoint.txt"), "\uFEFF\r\n /services/T0/hush\r\n");
    assertThat(Webhook.url(file)).hasToString("https://hooks.slack.com/services/T0/hush");

    Files.writeString(file, "hush hush");
    assertThatThrownBy(() -> Webhook.url(file))
        .hasMessageContaining("no webhook")
        .hasMessageNotContaining("hush");
  }
}
