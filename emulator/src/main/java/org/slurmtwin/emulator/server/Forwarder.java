package org.slurmtwin.emulator.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.IntConsumer;
import org.slurmtwin.emulator.command.Client;
import org.slurmtwin.emulator.command.CommandFailure;

/** The emulator's end of one run of forward.sh. */
final class Forwarder implements Client {
  /** Up to here, the shell's own printf is quicker than starting dd. */
  private static final int SHORT_TEXT = 600;

  /** Text is packed from this size on, so that no buffer has to grow to a whole long output. */
  private static final int FULL_CHUNK = 1 << 20;

  private static final int LONGEST_CHUNK = 2 * FULL_CHUNK;
  private static final int LONGEST_FILE = 64 << 20;

  private final CallerProcess process;
  private final Path file;
  private final OutputStream pipe;
  private final BlockingQueue<Integer> replies = new LinkedBlockingQueue<>();

  /** Lines for the shell, and after them text that has no line yet. Guarded by itself. */
  private final List<byte[]> unsent = new ArrayList<>();

  private final ByteArrayOutputStream text = new ByteArrayOutputStream();
  private Channel textChannel = Channel.OUT;
  private volatile IntConsumer signalHandler = signal -> {};
  private volatile Optional<ProcessHandle> feeder = Optional.empty();

  Forwarder(CallerProcess process, Path file) throws IOException {
    this.process = process;
    this.file = file;
    // With no reader, opening the pipe to write would wait for ever.
    FileChannel reader = FileChannel.open(file, READ, WRITE);
    try (reader) {
      pipe = new FileOutputStream(file.toFile());
    }
    send("hello");
    Files.delete(file);
  }

  @Override
  public void write(Channel channel, byte[] bytes) {
    synchronized (unsent) {
      if (channel != textChannel) {
        packText();
      }
      textChannel = channel;
      text.writeBytes(bytes);
      if (text.size() >= FULL_CHUNK) {
        packText();
      }
    }
  }

  @Override
  public void flush() {
    synchronized (pipe) {
      List<byte[]> lines;
      synchronized (unsent) {
        packText();
        lines = List.copyOf(unsent);
        unsent.clear();
      }
      try {
        for (byte[] bytes : lines) {
          pipe.write(bytes);
        }
      } catch (IOException gone) {
        // A command that waits learns of that from isGone.
      }
    }
  }

  @Override
  public byte[] readInput() {
    return readFile("-").orElse(new byte[0]);
  }

  @Override
  public Optional<byte[]> readFile(String name) {
    // Opened by name, standard input would start over if it is a file, and fail if it is a socket.
    String source = name.equals("/dev/stdin") ? "-" : name;
    Path copy = Path.of(file + ".copy");
    try {
      boolean copied = ask("copy " + escaped(source.getBytes(UTF_8))).orElse(1) == 0;
      byte[] bytes = Files.readAllBytes(copy);
      Files.delete(copy);
      if (bytes.length > LONGEST_FILE) {
        String what = source.equals("-") ? "standard input" : source;
        throw new CommandFailure(1, "error: slurmtwin emulate reads at most 64 MiB of " + what);
      }
      return copied ? Optional.of(bytes) : Optional.empty();
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  @Override
  public InputStream openInput() {
    OptionalInt pid = ask("feed");
    feeder = pid.isPresent() ? ProcessHandle.of(pid.getAsInt()) : Optional.empty();
    Path input = Path.of(file + ".input");
    try {
      InputStream opened = new FileInputStream(input.toFile());
      Files.delete(input);
      return opened;
    } catch (IOException gone) {
      return InputStream.nullInputStream();
    }
  }

  @Override
  public OptionalInt runInForeground(String serial) {
    return OptionalInt.of(ask("run " + serial).orElse(1));
  }

  @Override
  public void onSignal(IntConsumer handler) {
    signalHandler = handler;
    var unused = ask("trap");
  }

  @Override
  public boolean isProcess() {
    return true;
  }

  @Override
  public boolean isGone() {
    return !process.isAlive();
  }

  @Override
  public boolean hasTerminal() {
    return ask("terminal").orElse(1) == 0;
  }

  @Override
  public String umask() {
    return process.umask();
  }

  void replied(int value) {
    replies.add(value);
  }

  void signalled(int signal) {
    signalHandler.accept(signal);
  }

  void exit(int status) throws IOException {
    feeder.ifPresent(ProcessHandle::destroy);
    send("exit " + (status & 255));
    pipe.close();
  }

  /** Empty if the shell is killed before it replies. */
  private OptionalInt ask(String line) {
    send(line);
    try {
      do {
        Integer reply = replies.poll(100, MILLISECONDS);
        if (reply != null) {
          return OptionalInt.of(reply);
        }
      } while (!isGone());
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
    return OptionalInt.empty();
  }

  private void send(String line) {
    synchronized (unsent) {
      packText();
      addLine(line);
    }
    flush();
  }

  private void packText() {
    byte[] bytes = text.toByteArray();
    text.reset();
    String verb = textChannel == Channel.OUT ? "print" : "warn";
    if (bytes.length > 0 && bytes.length <= SHORT_TEXT) {
      addLine(verb + " " + escaped(bytes));
      return;
    }
    for (int from = 0; from < bytes.length; from += LONGEST_CHUNK) {
      int length = Math.min(LONGEST_CHUNK, bytes.length - from);
      addLine(verb + "-bytes " + length);
      unsent.add(length == bytes.length ? bytes : Arrays.copyOfRange(bytes, from, from + length));
    }
  }

  private void addLine(String line) {
    unsent.add((line + "\n").getBytes(US_ASCII));
  }

  /** As printf's {@code %b} reads it. {@code read} would strip a space at either end. */
  private static String escaped(byte[] bytes) {
    var line = new StringBuilder();
    for (int i = 0; i < bytes.length; i++) {
      int value = bytes[i] & 255;
      boolean innerSpace = value == ' ' && i > 0 && i < bytes.length - 1;
      if (innerSpace || (value > ' ' && value < 127 && value != '\\')) {
        line.append((char) value);
      } else {
        line.append("\\0").append(value >> 6).append(value >> 3 & 7).append(value & 7);
      }
    }
    return line.toString();
  }
}
