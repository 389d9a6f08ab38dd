package org.slurmtwin.cli.live;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.slurmtwin.live.monitor.Webhook;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "test-message",
    description = "Send one message to a webhook, and say whether it arrived.",
    footer = {"%nExample:", "  slurmtwin live test-message -e endpoint.txt"})
final class LiveTestMessage implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = {"-e", "--endpoint"},
      required = true,
      paramLabel = "FILE",
      description = "A file that holds a Slack webhook.")
  private Path endpoint = Path.of("");

  @Parameters(arity = "0..1", paramLabel = "TEXT", description = "The message.")
  private String text = "A test message from slurmtwin.";

  @Override
  public Integer call() throws InterruptedException {
    boolean arrived = deliver(spec, endpoint, text);
    spec.commandLine().getOut().println(arrived ? "delivered" : "not delivered");
    return arrived ? 0 : 1;
  }

  static boolean deliver(CommandSpec spec, Path endpoint, String text) throws InterruptedException {
    try (Webhook webhook = Webhook.read(endpoint, LiveCommand.warnings(spec))) {
      return webhook.deliver(text, 3);
    }
  }
}
