package org.slurmtwin.commands.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.model.Hostlist;

class AdminCommandTest {
  @Test
  void keysMayComeInAnyCaseAndOrder() {
    assertThat(AdminCommand.parse("scontrol update state=drain reason='bad disk' node=n[1-2]"))
        .isEqualTo(
            new AdminCommand.UpdateNodes(
                Hostlist.parse("n[1-2]"),
                Optional.of(AdminCommand.NodeState.DRAIN),
                Optional.of("bad disk")));
  }

  @Test
  void jobsAreNamedByNameOrIdWithOrWithoutATask() {
    assertThat(AdminCommand.parse("scancel {map}_3,17 {a}").jobs())
        .hasToString("[{map}_3, 17, {a}]");
  }

  @Test
  void exclusionsCanBeAddedTo() {
    assertThat(AdminCommand.parse("scontrol update SuspendExcNodes+=n3"))
        .isEqualTo(
            new AdminCommand.UpdateExclusions("SuspendExcNodes", AdminCommand.Edit.ADD, "n3"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      scontrol updat NodeName=n1                     | updat          | did you mean update?
      scontrol update NodeName=n1 State=DRIAN        | State=DRIAN    | did you mean DRAIN?
      scontrol update NodeName=n1 State=DOWN         | State=DOWN     | add Reason=...
      scontrol update NodeName=n1 Reson=x            | Reson=x        | did you mean Reason?
      scontrol update JobId={a} TimeLimit=soon       | TimeLimit=soon | minutes
      scontrol create reservation StartTime=now      | create         | add Duration=
      scontrol reboot ASAP                           | reboot         | or ALL
      scontrol reboot nextstate=IDLE n1              | nextstate=IDLE | RESUME, DOWN
      scontrol reboot n1 n2                          | n2             | one list of nodes
      scontrol reboot n[1-                           | n[1-           | the nodes
      scontrol update Reservation=r TRES=mem=5       | TRES=mem=5     | give cpu=N
      scontrol update Reservation=r TRES=cpu         | TRES=cpu       | value of TRES
      scontrol update Reservation=r CoreCnt=2,3      | CoreCnt=2,3    | value of CoreCnt
      scancel j12                                    | j12            | in braces
      """)
  void aFaultIsPointedAtAndHasAFix(String line, String faulty, String fix) {
    assertThatThrownBy(() -> AdminCommand.parse(line))
        .isInstanceOfSatisfying(
            CommandLineException.class,
            fault -> {
              assertThat(line.substring(fault.offset(), fault.offset() + fault.length()))
                  .isEqualTo(faulty);
              assertThat(fault.fix()).contains(fix);
            });
  }
}
