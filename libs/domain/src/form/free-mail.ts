import listed from 'email-providers/all.json' with { type: 'json' };
import { asciiDomain } from './domains';

/** The list has these, mostly for a webmail service long closed, but an organisation's own people write from them. */
const ORGANISATIONS = `
  about.com albawaba.com alibaba.com ancestry.com aver.com berlin.de bolt.com bt.com care2.com casino.com clerk.com
  dailypioneer.com detik.com discovery.com dnsmadeeasy.com easypost.com example.com facebook.com hidemyass.com
  homestead.com law.com live.mdx.ac.uk live.vu.edu.au mail.bcu.ac.uk medscape.com name.com nus.edu.sg oath.com
  parrot.com saudia.com singpost.com space.com swissinfo.org techspot.com telstra.com test.de unican.es xoom.com`;

/** Large providers and address relays that the list lacks. */
const MISSING = `
  139.com duck.com fastmail.com gmx.ch hotmail.ch hotmail.no hotmail.se internet.ru kakao.com keemail.me live.no live.se
  mozmail.com posteo.de tuta.com tuta.io tutamail.com tutanota.com tutanota.de ziggo.nl zohomail.com zohomail.eu
  zohomail.in`;

let providers: Set<string> | undefined;

function allProviders(): Set<string> {
  const all = new Set([...listed.map(asciiDomain), ...MISSING.trim().split(/\s+/)]);
  for (const domain of ORGANISATIONS.trim().split(/\s+/)) all.delete(domain);
  return all;
}

/** Subdomains do not count, since the list has names such as `com.ar`, under which companies register theirs. */
export function isFreeMail(domain: string): boolean {
  return (providers ??= allProviders()).has(asciiDomain(domain));
}
