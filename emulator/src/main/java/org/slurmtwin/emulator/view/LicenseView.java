package org.slurmtwin.emulator.view;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.simulator.controller.ControllerRecords;

/** One of the licences of slurm.conf. */
public record LicenseView(String name, int total, int used, int reserved) {
  static List<LicenseView> all(ControllerRecords records, long second) {
    List<LicenseView> all = new ArrayList<>();
    Licenses.parse(records.nodes().table.cluster().settings().text("Licenses", ""))
        .counts()
        .forEach(
            (name, total) -> {
              int used =
                  records.jobs().all().stream()
                      .mapToInt(job -> records.licenses().takenBy(job).getOrDefault(name, 0))
                      .sum();
              int reserved =
                  records.reservations().stream()
                      .filter(it -> it.overlaps(second, second + 1))
                      .mapToInt(it -> it.licenses().getOrDefault(name, 0))
                      .sum();
              all.add(new LicenseView(name, total, used, reserved));
            });
    return all;
  }
}
