"""Has eth-account sign three blob transactions, and prints the digest of each."""

import hashlib
import random

from eth_account import Account

for nonce in range(3):
    generator = random.Random(nonce)
    blob = b"".join(generator.randrange(0x73 << 248).to_bytes(32, "big") for _ in range(4096))
    fees = {"gas": 21000, "maxFeePerGas": 9, "maxPriorityFeePerGas": 1, "maxFeePerBlobGas": 5}
    transaction = {"type": 3, "chainId": 1, "nonce": nonce, "to": bytes(20), "value": 0, **fees}
    signed = Account.sign_transaction(transaction, bytes([7] * 32), blobs=[blob])
    print(len(signed.raw_transaction), hashlib.sha256(signed.raw_transaction).hexdigest())
