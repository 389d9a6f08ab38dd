/** Keys and values, each checked against its type. Not part of the API. */
@NullMarked
package org.slurmtwin.conf.setting;

import org.jspecify.annotations.NullMarked;
