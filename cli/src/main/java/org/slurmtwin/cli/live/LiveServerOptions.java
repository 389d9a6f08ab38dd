package org.slurmtwin.cli.live;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.live.Server;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Where a server listens. */
final class LiveServerOptions {
  @FunctionalInterface
  interface Starter {
    Server start(InetSocketAddress address) throws IOException;
  }

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Listen here, such as 0.0.0.0. Default: loopback.")
  private @Nullable String host;

  /** Serves until the process is ended or this thread interrupted. */
  void serve(CommandSpec spec, int port, Starter starter) throws IOException {
    InetAddress address =
        host == null ? InetAddress.getLoopbackAddress() : InetAddress.getAllByName(host)[0];
    try (Server server =
        starter.start(
            WrongUsage.checked(spec.commandLine(), () -> new InetSocketAddress(address, port)))) {
      LiveCommand.printer(spec.commandLine().getErr(), "listening on http://")
          .accept(InetAddresses.toUriString(address) + ":" + server.address().getPort());
      new CountDownLatch(1).await();
    } catch (BindException e) {
      throw new InputException(
          Diagnostic.fatal(
              "port",
              null,
              "port " + port + " cannot be used: " + e.getMessage(),
              "choose another with --port or --host"));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
