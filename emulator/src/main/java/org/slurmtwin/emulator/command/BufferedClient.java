package org.slurmtwin.emulator.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A caller in this JVM, whose input is given and whose output is kept. */
public final class BufferedClient implements Client {
  private final byte[] input;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream error = new ByteArrayOutputStream();

  public BufferedClient(String input) {
    this.input = input.getBytes(UTF_8);
  }

  @Override
  public void write(Channel channel, byte[] bytes) {
    (channel == Channel.OUT ? out : error).writeBytes(bytes);
  }

  @Override
  public void flush() {}

  @Override
  public byte[] readInput() {
    return input.clone();
  }

  @Override
  public Optional<byte[]> readFile(String absoluteName) {
    try {
      return Optional.of(
          absoluteName.equals("/dev/stdin")
              ? readInput()
              : Files.readAllBytes(Path.of(absoluteName)));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  public String text(Channel channel) {
    return (channel == Channel.OUT ? out : error).toString(UTF_8);
  }
}
