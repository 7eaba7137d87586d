//go:build !js

package transport

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"time"
)

// ErrPin means that a server's certificate is not the pinned one.
var ErrPin = errors.New("the certificate does not match the pin")

// SelfSigned makes a key and a certificate, for peers to pin by its [Pin].
// The host names or addresses, and its life of a year, matter only to clients
// that trust it in some other way, as a browser must.
func SelfSigned(hosts ...string) (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("transport: cannot make a key: %w", err)
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "Shadowtick relay"},
		NotBefore:   time.Now().AddDate(0, 0, -1), // clocks disagree
		NotAfter:    time.Now().AddDate(1, 0, 0),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("transport: cannot make a certificate for %q: %w", hosts, err)
	}
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, nil
}

// Pin returns the pin of a certificate. It panics on the zero Certificate,
// since an empty pin would mean none.
func Pin(certificate tls.Certificate) string {
	sum := sha256.Sum256(certificate.Certificate[0])
	return hex.EncodeToString(sum[:])
}

// clientTLS verifies against the pin, or against the system's roots if that is nil.
func clientTLS(host string, pin []byte) *tls.Config {
	config := &tls.Config{ServerName: host}
	if pin != nil {
		// This replaces the check of the chain. The handshake still proves that the server has the key.
		config.InsecureSkipVerify = true
		config.VerifyConnection = func(state tls.ConnectionState) error {
			if sum := sha256.Sum256(state.PeerCertificates[0].Raw); !bytes.Equal(sum[:], pin) {
				return fmt.Errorf("%w; ask the server's host for its current URL", ErrPin)
			}
			return nil
		}
	}
	return config
}

// advise adds the remedy to the error that a self-signed server gives.
func advise(err error) error {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%w; if it is self-signed, add #pin=FINGERPRINT to the URL", err)
	}
	return err
}
