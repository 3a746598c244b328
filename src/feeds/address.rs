//! Which addresses a request may go to.
//!
//! Whoever writes a feed chooses its links, and must not be able to make us call on the user's
//! own machine or network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// The blocks of IANA's IPv4 special-purpose registry that are not globally reachable, with
/// multicast and the reserved block.
const NOT_PUBLIC: [([u8; 4], u32); 14] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => is_public_v4(v4),
        IpAddr::V6(v6) => is_public_v6(v6),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let is_in = |&(block, bits): &([u8; 4], u32)| {
        (address.to_bits() ^ u32::from_be_bytes(block)) >> (32 - bits) == 0
    };
    !NOT_PUBLIC.iter().any(is_in)
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    let inner = |high: u16, low: u16| Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low));
    match address.segments() {
        // NAT64 and 6to4 stand for the IPv4 address inside them.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            is_public_v4(inner(high, low))
        }
        [0x2001, 0..0x200 | 0xdb8, ..] | [0x3fff, 0..0x1000, ..] => false,
        [first, ..] => first >> 13 == 1,
    }
}

/// The private addresses that a request may go to. Public ones are always allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The user typed this address.
    Any,
    /// None at all, or those of a feed that is itself on the user's network.
    Only(Vec<IpAddr>),
}

impl Reach {
    pub const PUBLIC: Self = Self::Only(Vec::new());

    pub fn allows(&self, private: IpAddr) -> bool {
        match self {
            Self::Any => true,
            Self::Only(own) => own.contains(&private),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_own_network_is_not_public_in_any_spelling() {
        let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.255.0.9 169.254.7.7 172.31.255.255 \
            192.168.1.1 224.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 \
            64:ff9b::a00:1 64:ff9b:1::1 2002:c0a8:101:: 2001::1 fc00::1 fd12::1 fe80::1 ff02::1";
        for address in private.split_whitespace() {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
    }

    #[test]
    fn the_neighbours_of_private_blocks_are_public() {
        let public = "9.255.255.255 11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 223.1.1.1 \
            ::ffff:11.0.0.1 64:ff9b::b00:1 2001:200::1 2a00::1";
        for address in public.split_whitespace() {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }
}
