package org.slurmtwin.simulator.tally.gpu;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.GpuSample;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.event.WaitCause;

/** gpus.csv: a row for each type of GPU at each look. */
public final class GpusCsv implements SimulationListener {
  public static final String FILE = "gpus.csv";

  private final List<WaitCause> causes =
      Stream.of(WaitCause.values()).filter(cause -> cause != WaitCause.NODES_DOWN).toList();
  private final CsvWriter out;

  public GpusCsv(AtomicFiles files, Path folder) throws IOException {
    String stranded =
        causes.stream().map(cause -> ",stranded_" + cause.key()).collect(Collectors.joining());
    out =
        new CsvWriter(
            files.open(folder.resolve(FILE)), "time,type,gpus,busy,down,wanted" + stranded);
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.GpusSampled sample) {
      for (GpuSample type : sample.types()) {
        out.number(sample.time())
            .text(type.type())
            .number(type.total())
            .number(type.busy())
            .number(type.down())
            .number(type.wanted());
        for (WaitCause cause : causes) {
          out.number(type.stranded().getOrDefault(cause, 0L));
        }
        out.endRow();
      }
    } else if (event instanceof Event.Finished) {
      out.flush();
    }
  }
}
