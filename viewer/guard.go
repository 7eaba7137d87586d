package viewer

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func protect(h http.Header) {
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
}

// checkNames refuses what no request's host name could equal.
func checkNames(hosts []string) error {
	for _, host := range hosts {
		if _, err := netip.ParseAddr(host); err != nil && strings.ContainsAny(host, ":/*") {
			return fmt.Errorf("%.80q is not a host name: give one with no scheme, port or wildcard", host)
		}
	}
	return nil
}

// checkHost refuses a name that a stranger's DNS could have pointed here, which
// would make the stranger's page the same origin as ours.
func (v *Viewer) checkHost(host string) error {
	name := (&url.URL{Host: host}).Hostname()
	is := func(allowed string) bool { return strings.EqualFold(allowed, name) }
	if _, err := netip.ParseAddr(name); err == nil || is("localhost") || slices.ContainsFunc(v.hosts, is) {
		return nil
	}
	return fmt.Errorf("the viewer does not answer to the name %.80q: use localhost or an IP address, or list the name in Options.Hosts or --host", name)
}

func checkOrigin(r *http.Request) error {
	if new(http.CrossOriginProtection).Check(r) != nil {
		return errors.New("a page of another origin may not call the viewer")
	}
	return nil
}
