package org.slurmtwin.live.cloud.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.live.internal.Secrets;

/** Whom to believe, where the JDK's own list of authorities will not do. */
final class Trust {
  private Trust() {}

  /** Believes only the certificates in a PEM file, and what they have signed. */
  static SSLSocketFactory only(Path file) throws IOException {
    try (InputStream in = InputFiles.open(file)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("ca" + store.size(), certificate);
      }
      if (store.size() == 0) {
        throw new CertificateException();
      }
      var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      factory.init(store);
      return sockets(factory.getTrustManagers());
    } catch (GeneralSecurityException e) {
      throw Secrets.refusal(
          file, "this file holds no certificate", "give the server's or its authority's, as PEM");
    }
  }

  /** For {@code "verify_certificates": false}. */
  static SSLSocketFactory anyone() throws IOException {
    try {
      return sockets(new Credulous());
    } catch (GeneralSecurityException e) {
      throw new IOException("this Java has no TLS", e);
    }
  }

  private static SSLSocketFactory sockets(TrustManager... managers)
      throws GeneralSecurityException {
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, managers, null);
    return context.getSocketFactory();
  }

  private static final class Credulous implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
