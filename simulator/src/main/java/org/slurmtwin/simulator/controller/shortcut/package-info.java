/**
 * Ways to reach the same decisions with less work. Each drives or wraps the rules' own steps, and
 * no rule knows of any. docs/backfill.md says when each applies and why it is sound.
 */
@NullMarked
package org.slurmtwin.simulator.controller.shortcut;

import org.jspecify.annotations.NullMarked;
