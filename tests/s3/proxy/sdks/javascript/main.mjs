// Uploads up/large whole and in parts, downloads it to back, and prints three presigned URLs.
import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { GetObjectCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";

const s3 = new S3Client({ forcePathStyle: true });
const Bucket = process.env.BUCKET_NAME;

await s3.send(new PutObjectCommand({ Bucket, Key: "whole", Body: createReadStream("up/large") }));
await new Upload({ client: s3, params: { Bucket, Key: "in parts+", Body: createReadStream("up/large") } }).done();
const { Body } = await s3.send(new GetObjectCommand({ Bucket, Key: "whole" }));
await writeFile("back", Body);

console.log(await getSignedUrl(s3, new PutObjectCommand({ Bucket, Key: "small" })));
for (const client of [s3, new S3Client()]) {
  console.log(await getSignedUrl(client, new GetObjectCommand({ Bucket, Key: "small" })));
}
