// Unmodified viem and ethers sign a transaction with a blob.

import assert from "node:assert/strict";
import test from "node:test";

import { Transaction, Wallet } from "ethers";
import { loadKzg } from "fixbase";
import { type Hex, defineKzg, parseTransaction } from "viem";
import { privateKeyToAccount } from "viem/accounts";

import { KNOWN } from "./data.js";

const KEY: Hex = `0x${"01".repeat(32)}`;
const TO: Hex = `0x${"02".repeat(20)}`;
const FIELDS = { to: TO, chainId: 1, nonce: 0, maxFeePerGas: 9n, maxPriorityFeePerGas: 1n, maxFeePerBlobGas: 3n };

const kzg = await loadKzg();
const blobs = [KNOWN.blob as Hex];

test("viem signs with the known commitment and proof", async () => {
  const sign = privateKeyToAccount(KEY).signTransaction;
  const signed = await sign({ ...FIELDS, gas: 21000n, blobs, kzg });
  assert.deepEqual(parseTransaction(signed).sidecars, [KNOWN]);
  assert.equal(await sign({ ...FIELDS, gas: 21000n, blobs, kzg: defineKzg(kzg) }), signed);
});

test("ethers signs with them too", async () => {
  const transaction = Transaction.from({ ...FIELDS, type: 3, gasLimit: 21000n, blobs, kzg });
  transaction.signature = new Wallet(KEY).signingKey.sign(transaction.unsignedHash);
  assert.deepEqual(parseTransaction(transaction.serialized as Hex).sidecars, [KNOWN]);
  const signed = await new Wallet(KEY).signTransaction({ ...FIELDS, type: 3, gasLimit: 21000n, blobs, kzg });
  assert.equal(Transaction.from(signed).hash, transaction.hash);
});
