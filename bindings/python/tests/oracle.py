"""Bases with known logarithms, so that py_ecc gets any sum by one multiplication."""

from collections import namedtuple

from py_ecc import optimized_bls12_381 as bls
from py_ecc import optimized_bn128 as bn
from py_ecc.bls.g2_primitives import G1_to_pubkey, G2_to_signature


def compress_as_arkworks(point):
    if bn.is_inf(point):
        return (1 << 254).to_bytes(32, "little")
    x, y = (int(coordinate) for coordinate in bn.normalize(point))
    return (x | (2 * y > bn.field_modulus) << 255).to_bytes(32, "little")


Group = namedtuple("Group", "name library generator compress")
G1 = Group("bls12-381-g1", bls, bls.G1, G1_to_pubkey)
G2 = Group("bls12-381-g2", bls, bls.G2, G2_to_signature)
BN254 = Group("bn254", bn, bn.G1, compress_as_arkworks)


class Bases:
    """Base i is 3 * 2^i times the generator."""

    def __init__(self, group, count):
        self.group, self.encoded = group, []
        point = group.library.multiply(group.generator, 3)
        for _ in range(count):
            self.encoded.append(group.compress(point))
            point = group.library.double(point)

    def sum(self, scalars):
        _, library, generator, compress = self.group
        logarithm = sum(3 * int(scalar) << index for index, scalar in enumerate(scalars))
        return compress(library.multiply(generator, logarithm % library.curve_order))
