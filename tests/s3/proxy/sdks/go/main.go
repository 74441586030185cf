// Uploads up/large whole and in parts, downloads it to back, and prints three presigned URLs.
package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	cfg := must(config.LoadDefaultConfig(ctx))
	client := s3.NewFromConfig(cfg, func(o *s3.Options) { o.UsePathStyle = true })
	bucket, data := aws.String(os.Getenv("BUCKET_NAME")), must(os.ReadFile("up/large"))
	whole, inParts, small := aws.String("whole"), aws.String("in parts+"), aws.String("small")

	must(client.PutObject(ctx, &s3.PutObjectInput{Bucket: bucket, Key: whole, Body: bytes.NewReader(data)}))
	id := must(client.CreateMultipartUpload(ctx, &s3.CreateMultipartUploadInput{Bucket: bucket, Key: inParts})).UploadId
	parts := &types.CompletedMultipartUpload{}
	for index, piece := range [][]byte{data[:5<<20], data[5<<20:]} {
		number := aws.Int32(int32(index + 1))
		part := must(client.UploadPart(ctx, &s3.UploadPartInput{
			Bucket: bucket, Key: inParts, UploadId: id, PartNumber: number, Body: bytes.NewReader(piece),
		}))
		parts.Parts = append(parts.Parts, types.CompletedPart{PartNumber: number, ETag: part.ETag})
	}
	must(client.CompleteMultipartUpload(ctx, &s3.CompleteMultipartUploadInput{
		Bucket: bucket, Key: inParts, UploadId: id, MultipartUpload: parts,
	}))
	back := must(client.GetObject(ctx, &s3.GetObjectInput{Bucket: bucket, Key: whole}))
	must(io.Copy(must(os.Create("back")), back.Body))

	fmt.Println(must(s3.NewPresignClient(client).PresignPutObject(ctx, &s3.PutObjectInput{Bucket: bucket, Key: small})).URL)
	for _, each := range []*s3.Client{client, s3.NewFromConfig(cfg)} {
		fmt.Println(must(s3.NewPresignClient(each).PresignGetObject(ctx, &s3.GetObjectInput{Bucket: bucket, Key: small})).URL)
	}
}
