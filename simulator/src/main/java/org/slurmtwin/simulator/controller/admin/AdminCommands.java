package org.slurmtwin.simulator.controller.admin;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.simulator.controller.slurmd.Reboots;

/** Hands an scontrol or scancel line to the part that it concerns. */
public record AdminCommands(
    JobCommands jobs,
    NodeCommands nodes,
    ReservationCommands reservations,
    Reboots reboots,
    ConfigCommands config) {

  public @Nullable String run(AdminCommand command) {
    if (command instanceof AdminCommand.UpdateNodes update) {
      return nodes.update(update);
    } else if (command instanceof AdminCommand.UpdateExclusions update) {
      return nodes.updateExclusions(update);
    } else if (command instanceof AdminCommand.Reboot reboot) {
      return reboots.request(reboot);
    } else if (command instanceof AdminCommand.OnJobs onJobs) {
      return jobs.apply(onJobs);
    } else if (command instanceof AdminCommand.UpdateJob update) {
      return jobs.update(update);
    } else if (command instanceof AdminCommand.CreateReservation create) {
      return reservations.create(create.settings());
    } else if (command instanceof AdminCommand.UpdateReservation update) {
      return reservations.update(update.name(), update.changes());
    } else if (command instanceof AdminCommand.DeleteReservation delete) {
      return reservations.delete(delete.name());
    } else if (command instanceof AdminCommand.UpdatePartition update) {
      return config.updatePartition(update);
    } else if (command instanceof AdminCommand.CreateNodes create) {
      return config.addNodes(create.definition(), false);
    } else if (command instanceof AdminCommand.DeleteNodes delete) {
      return config.deleteNodes(delete.namedNodes());
    }
    throw new IllegalArgumentException(command + " acts on the controller's hosts");
  }
}
