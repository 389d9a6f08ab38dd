package org.slurmtwin.conf.generate;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.model.cyclecloud.SlurmOption;

/** Writes accounting.conf and slurmdbd.conf. slurmdbd runs on the first two controllers. */
final class AccountingFiles {
  private static final String CERTIFICATE = "AzureCA.pem";

  private final Target target;
  private final List<String> controllers;

  AccountingFiles(Target target) {
    this.target = target;
    this.controllers = target.controllers();
  }

  /** Returns the lines that let slurmrestd's tokens in, which both daemons need. */
  static Map<String, String> tokenSettings(Target target) {
    return target.isOn(SlurmOption.REST_ENABLED)
        ? ImmutableMap.of(
            "AuthAltTypes",
            "auth/jwt",
            "AuthAltParameters",
            "jwt_key=" + target.stateDir() + "/jwt_hs256.key")
        : Map.of();
  }

  ConfigFile client() {
    Text text = Text.generated("Where slurmctld records jobs.");
    if (!target.isOn(SlurmOption.ACCOUNTING)) {
      return text.line("# Accounting is off: see slurm.accounting.enabled.").plain();
    }
    text.set("AccountingStorageType", "accounting_storage/slurmdbd");
    text.set("AccountingStorageHost", Target.addressOf(controllers.get(0)));
    if (controllers.size() > 1) {
      text.set("AccountingStorageBackupHost", Target.addressOf(controllers.get(1)));
    }
    return text.set("AccountingStorageTRES", "gres/gpu").plain();
  }

  Map<String, ConfigFile> database() {
    if (!target.isOn(SlurmOption.ACCOUNTING)) {
      return Map.of();
    }
    Text text = Text.generated("The accounting daemon. SlurmUser must own this file.");
    text.set("AuthType", "auth/" + target.text(SlurmOption.AUTH));
    if (target.isOn(SlurmOption.USE_CLIENT_IDS)) {
      text.set("AuthInfo", "use_client_ids");
    }
    tokenSettings(target).forEach(text::set);
    text.set("SlurmUser", target.text(SlurmOption.SLURM_USER));
    text.set("DbdHost", Target.hostOf(controllers.get(0)));
    if (controllers.get(0).contains("(")) {
      text.set("DbdAddr", Target.addressOf(controllers.get(0)));
    }
    if (controllers.size() > 1) {
      text.set("DbdBackupHost", Target.hostOf(controllers.get(1)));
    }
    text.set("LogFile", "/var/log/slurmctld/slurmdbd.log");
    storage(text);
    Map<String, ConfigFile> files = new LinkedHashMap<>();
    if (target.has(SlurmOption.ACCOUNTING_CERTIFICATE)) {
      files.put(
          CERTIFICATE, new Text().line(target.text(SlurmOption.ACCOUNTING_CERTIFICATE)).plain());
    } else if (target.has(SlurmOption.ACCOUNTING_CERTIFICATE_URL)) {
      target.warn(
          "certificate-needed",
          "slurmdbd needs the database's certificate, which is not fetched",
          "save "
              + target.text(SlurmOption.ACCOUNTING_CERTIFICATE_URL)
              + " as "
              + Target.CONF_DIR
              + "/"
              + CERTIFICATE);
    }
    if (target.has(SlurmOption.ACCOUNTING_CERTIFICATE)
        || target.has(SlurmOption.ACCOUNTING_CERTIFICATE_URL)) {
      text.set("StorageParameters", "SSL_CA=" + Target.CONF_DIR + "/" + CERTIFICATE);
    }
    files.put("slurmdbd.conf", text.as(ConfigFile.Kind.SECRET));
    return files;
  }

  private void storage(Text text) {
    List<String> server = Splitter.on(':').splitToList(required(SlurmOption.ACCOUNTING_URL));
    text.set("StorageType", "accounting_storage/mysql").set("StorageHost", server.get(0));
    if (server.size() > 1) {
      text.set("StoragePort", Integer.parseInt(server.get(1)));
    }
    text.set("StorageUser", required(SlurmOption.ACCOUNTING_USER));
    text.set("StoragePass", Pair.written(required(SlurmOption.ACCOUNTING_PASSWORD)));
    text.set(
        "StorageLoc",
        target.has(SlurmOption.ACCOUNTING_DATABASE)
            ? target.text(SlurmOption.ACCOUNTING_DATABASE)
            : target.cluster().slurmName().replace('-', '_') + "_acct_db");
    if (controllers.size() > 1 && List.of("localhost", "127.0.0.1").contains(server.get(0))) {
      target.warn(
          "local-database",
          "the database is on localhost, so the backup slurmdbd would use another one",
          "point slurm.accounting.url at a server that both controllers reach");
    }
  }

  private String required(SlurmOption option) {
    if (!target.has(option)) {
      target.refuse(
          "missing-value",
          "accounting is on, but " + option.key() + " is not set",
          "give it, or its template parameter, a value");
    }
    return target.text(option);
  }
}
